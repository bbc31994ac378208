/** Runs the benchmarks and prints their tables. */
@NullMarked
package dev.millrace.benchmarks;

import org.jspecify.annotations.NullMarked;
