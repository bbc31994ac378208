package dev.millrace.function;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Does something with a row. */
@FunctionalInterface
public interface Action<T extends @Nullable Object> extends Serializable {
    void accept(T row) throws Exception;
}
