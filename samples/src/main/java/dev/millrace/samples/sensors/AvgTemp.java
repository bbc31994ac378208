package dev.millrace.samples.sensors;

import dev.millrace.annotations.AggregateFunction;

/** One value for each group: the mean temperature. */
@AggregateFunction
class AvgTemp {
    void accumulate(Mean mean, double temperature) {
        mean.sum += temperature;
        mean.count++;
    }

    double getValue(Mean mean) {
        return mean.sum / mean.count;
    }
}
