/** How the time of a compilation grows with the number of annotated types. */
@NullMarked
package dev.millrace.benchmarks.compiler;

import org.jspecify.annotations.NullMarked;
