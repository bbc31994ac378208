package dev.millrace.tests.sensors;

import dev.millrace.annotations.Structured;
import dev.millrace.pipeline.Flow;
import java.util.List;

@Structured
public record Reading(String id, long timestamp, double temperature) {
    public static Flow<Reading> flow(Reading... readings) {
        return Flow.of(Reading_.TYPE, List.of(readings));
    }

    /** Three readings of two sensors. */
    public static Flow<Reading> three() {
        return flow(new Reading("a_bc", 1, 10), new Reading("d", 2, 40), new Reading("a_bc", 3, 20));
    }
}
