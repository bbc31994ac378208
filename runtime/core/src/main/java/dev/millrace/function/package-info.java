/** What functions and lambdas are written against. Every lambda is serializable, and may throw. */
@NullMarked
package dev.millrace.function;

import org.jspecify.annotations.NullMarked;
