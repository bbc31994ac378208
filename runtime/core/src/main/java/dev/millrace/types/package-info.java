/** SQL types, the Java classes that carry them, and their serializers. */
@NullMarked
package dev.millrace.types;

import org.jspecify.annotations.NullMarked;
