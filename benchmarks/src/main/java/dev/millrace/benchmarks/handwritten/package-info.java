/** Serializers as an expert would write them for one class each, with nothing but the JDK. */
@NullMarked
package dev.millrace.benchmarks.handwritten;

import org.jspecify.annotations.NullMarked;
