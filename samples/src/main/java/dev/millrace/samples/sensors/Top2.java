package dev.millrace.samples.sensors;

import dev.millrace.annotations.Accumulator;
import dev.millrace.annotations.TableAggregateFunction;
import dev.millrace.function.Collector;

/** Several rows for each group: the two highest temperatures. A rank not yet taken holds the lowest finite double. */
@TableAggregateFunction
class Top2 {
    record Ranked(double temp, int rank) {}

    @Accumulator
    static class Best {
        double first = -Double.MAX_VALUE;
        double second = -Double.MAX_VALUE;
    }

    void accumulate(Best best, double temperature) {
        if (temperature > best.first) {
            best.second = best.first;
            best.first = temperature;
        } else if (temperature > best.second) {
            best.second = temperature;
        }
    }

    void emitValue(Best best, Collector<Ranked> out) {
        out.collect(new Ranked(best.first, 1));
        out.collect(new Ranked(best.second, 2));
    }
}
