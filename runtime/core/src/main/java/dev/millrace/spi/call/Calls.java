package dev.millrace.spi.call;

import dev.millrace.InvalidValueException;
import dev.millrace.function.Collector;
import dev.millrace.function.RetractableCollector;
import dev.millrace.types.DataType;
import org.jspecify.annotations.Nullable;

/** Small steps that the generated calls of all functions share. */
public final class Calls {
    private Calls() {}

    /** A collector that admits each row that a function emits. */
    public static <R> Collector<R> admitting(DataType<R> type, Collector<R> out) {
        return row -> out.collect(type.admit(row));
    }

    /** A collector that admits each row that a function emits or retracts. */
    public static <R> RetractableCollector<R> admitting(DataType<R> type, RetractableCollector<R> out) {
        return new RetractableCollector<>() {
            @Override
            public void collect(R row) {
                out.collect(type.admit(row));
            }

            @Override
            public void retract(R row) {
                out.retract(type.admit(row));
            }
        };
    }

    /** Checks what {@code createAccumulator} returned. */
    public static <A> A created(@Nullable A accumulator) {
        if (accumulator == null) {
            throw new InvalidValueException("it returned null, not an accumulator");
        }
        return accumulator;
    }
}
