package dev.millrace.tests.sensors;

import dev.millrace.annotations.AggregateFunction;

@AggregateFunction
public class AvgTemp {
    static class Mean {
        double sum;
        long count;
    }

    void accumulate(Mean m, double t) {
        m.sum += t;
        m.count++;
    }

    void retract(Mean m, double t) {
        m.sum -= t;
        m.count--;
    }

    void merge(Mean m, Iterable<Mean> others) {
        for (Mean other : others) {
            m.sum += other.sum;
            m.count += other.count;
        }
    }

    double getValue(Mean m) {
        return m.sum / m.count;
    }
}
