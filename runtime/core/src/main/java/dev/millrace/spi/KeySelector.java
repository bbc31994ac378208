package dev.millrace.spi;

import dev.millrace.types.DataType;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Gives each row its key. An engine compares and hashes keys through the cell of their type. */
public interface KeySelector<T, K> extends Serializable {
    DataType<K> type();

    @Nullable
    K get(T row);
}
