package dev.millrace.state;

import org.jspecify.annotations.Nullable;

/** One value for each key. A change to a mutable value is kept if it is made before the function's call returns. */
public interface ValueState<T> {
    /** The value, or null if there is none. */
    @Nullable
    T value();

    /** Sets the value. Null clears it. */
    void update(@Nullable T value);

    void clear();
}
