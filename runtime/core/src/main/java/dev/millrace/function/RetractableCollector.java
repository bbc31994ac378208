package dev.millrace.function;

import org.jspecify.annotations.Nullable;

/** A collector that can also take rows back. */
public interface RetractableCollector<T extends @Nullable Object> extends Collector<T> {
    /** Takes back a row, which must equal one that was collected for the same group. */
    void retract(T row);
}
