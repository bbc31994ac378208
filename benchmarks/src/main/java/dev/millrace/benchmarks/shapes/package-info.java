/** The values that are measured. They are public, as Flink requires. */
@NullMarked
package dev.millrace.benchmarks.shapes;

import org.jspecify.annotations.NullMarked;
