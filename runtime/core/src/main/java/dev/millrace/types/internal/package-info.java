/** The codecs of the JDK's classes. Not for use outside Millrace. */
@NullMarked
package dev.millrace.types.internal;

import org.jspecify.annotations.NullMarked;
