package dev.millrace.benchmarks.shapes;

import dev.millrace.annotations.Structured;

/** Four mutable numbers. */
@Structured
public final class Accumulator {
    public long count;
    public double sum;
    public double min;
    public double max;
}
