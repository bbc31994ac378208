package dev.millrace.samples.sensors;

import dev.millrace.annotations.ProcessFunction;
import dev.millrace.annotations.SideOutput;
import dev.millrace.annotations.State;
import dev.millrace.function.Collector;
import dev.millrace.function.Context;
import dev.millrace.state.ValueState;

/** Passes each reading on, and raises an alert when a sensor's temperature jumps. */
@ProcessFunction
class JumpAlert {
    @State
    ValueState<Double> last;

    @SideOutput
    Collector<String> alerts;

    private final double threshold;

    JumpAlert(double threshold) {
        this.threshold = threshold;
    }

    void processElement(Reading reading, Context<String> context, Collector<Reading> out) {
        Double before = last.value();
        if (before != null && Math.abs(reading.temperature() - before) >= threshold) {
            context.timers().registerProcessingTimeTimer(context.timers().currentProcessingTime());
        }
        last.update(reading.temperature());
        out.collect(reading);
    }

    void onTimer(long time, Context<String> context) {
        alerts.collect(context.key() + " jumped");
    }
}
