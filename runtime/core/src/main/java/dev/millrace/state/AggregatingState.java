package dev.millrace.state;

import org.jspecify.annotations.Nullable;

/** For each key, the accumulator of the aggregate function that {@code @State} names. */
public interface AggregatingState<I, O> {
    /** The function's value, or null if nothing was added. */
    @Nullable
    O get();

    /** Adds a value, which cannot be null. */
    void add(I value);

    void clear();
}
