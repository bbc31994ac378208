package dev.millrace.benchmarks.pipelines;

import dev.millrace.annotations.AggregateFunction;

@AggregateFunction
class AvgTemp {
    void accumulate(Mean mean, double temperature) {
        mean.add(temperature);
    }

    double getValue(Mean mean) {
        return mean.value();
    }
}
