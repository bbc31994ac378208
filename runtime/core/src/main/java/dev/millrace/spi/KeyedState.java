package dev.millrace.spi;

import org.jspecify.annotations.Nullable;

/** The value that an operator keeps for the current key. */
public interface KeyedState<S> {
    /** The value, or null if there is none. A change to it is sure to be kept only once it is {@link #set}. */
    @Nullable
    S get();

    /** Hands a value over to the state. */
    void set(S value);

    void clear();
}
