package dev.millrace.spi.call;

import dev.millrace.function.RetractableCollector;

/** An open table aggregate function. */
public interface TableAggregator<T, A, R> extends Accumulation<T, A> {
    /** Whether {@link #emit} gives the changes since its last call, and not all the rows of the group. */
    boolean isIncremental();

    /** Emits rows, which fit the type of the call and are the caller's to keep. */
    void emit(A accumulator, RetractableCollector<R> out);
}
