package dev.millrace.spi;

import org.jspecify.annotations.Nullable;

/** The value that an operator keeps for the current key. */
public interface KeyedState<S> {
    /** The value, or null if there is none. A change to it is sure to be kept only after {@link #changed}. */
    @Nullable
    S get();

    /** Hands a value over to the state. */
    void set(S value);

    /** Keeps the changes that were made in place to the value that {@link #get} has just given. */
    void changed(S value);

    void clear();
}
