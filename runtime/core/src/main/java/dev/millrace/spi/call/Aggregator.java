package dev.millrace.spi.call;

import org.jspecify.annotations.Nullable;

/** An open aggregate function. */
public interface Aggregator<T, A, R> extends Accumulation<T, A> {
    /** The result, which fits the type of the call and is the caller's to keep. */
    @Nullable
    R getValue(A accumulator);
}
