package dev.millrace.samples.sensors;

import dev.millrace.annotations.ProcessFunction;
import dev.millrace.annotations.State;
import dev.millrace.function.Collector;
import dev.millrace.state.ReducingState;
import java.util.Objects;

/** For each reading, its sensor's largest timestamp and the sum of its temperatures so far. */
@ProcessFunction
class RunningSum {
    @State(reduce = "combine")
    ReducingState<Reading> total;

    Reading combine(Reading a, Reading b) {
        return new Reading(a.id(), Math.max(a.timestamp(), b.timestamp()), a.temperature() + b.temperature());
    }

    void processElement(Reading reading, Collector<Reading> out) {
        total.add(reading);
        out.collect(Objects.requireNonNull(total.get()));
    }
}
