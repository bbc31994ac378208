package dev.millrace.function;

import org.jspecify.annotations.Nullable;

/** Takes the rows that a function emits. A mutable row is copied, so the function may go on using it. */
@FunctionalInterface
public interface Collector<T extends @Nullable Object> {
    void collect(T row);
}
