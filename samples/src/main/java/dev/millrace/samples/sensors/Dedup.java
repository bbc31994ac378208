package dev.millrace.samples.sensors;

import dev.millrace.annotations.ProcessFunction;
import dev.millrace.annotations.State;
import dev.millrace.function.Collector;
import dev.millrace.state.MapState;

/** Passes a reading on unless its sensor has had that temperature before. */
@ProcessFunction
class Dedup {
    @State
    MapState<Double, Boolean> seen;

    void processElement(Reading reading, Collector<Reading> out) {
        if (!seen.contains(reading.temperature())) {
            seen.put(reading.temperature(), true);
            out.collect(reading);
        }
    }
}
