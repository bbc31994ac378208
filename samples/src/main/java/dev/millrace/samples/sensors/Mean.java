package dev.millrace.samples.sensors;

import dev.millrace.annotations.Accumulator;

/** What {@link AvgTemp} keeps for each group. */
@Accumulator
class Mean {
    double sum;
    long count;
}
