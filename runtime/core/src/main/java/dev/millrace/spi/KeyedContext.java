package dev.millrace.spi;

import dev.millrace.types.DataType;
import org.jspecify.annotations.Nullable;

/** What an engine offers an operator on keyed rows. The engine sets the current key before each row. */
public interface KeyedContext<K> extends OperatorContext {
    /** The current key, which is valid until the call returns and must be copied to be kept. */
    @Nullable
    K currentKey();

    /** Moves to another key, for work that no row has caused. */
    void setCurrentKey(@Nullable K key);

    /** Declares a state, once, which holds one value for each key. */
    <S> KeyedState<S> state(String name, DataType<S> type);
}
