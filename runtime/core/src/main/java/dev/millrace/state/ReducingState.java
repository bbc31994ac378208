package dev.millrace.state;

import org.jspecify.annotations.Nullable;

/** For each key, all the values that were added, folded into one by the method that {@code @State} names. */
public interface ReducingState<T> {
    /** The result, or null if nothing was added. */
    @Nullable
    T get();

    /** Adds a value, which cannot be null. */
    void add(T value);

    void clear();
}
