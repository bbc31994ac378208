package dev.millrace.function;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Emits any number of rows for a row. */
@FunctionalInterface
public interface FlatMapper<T extends @Nullable Object, R extends @Nullable Object> extends Serializable {
    void flatMap(T row, Collector<R> out) throws Exception;
}
