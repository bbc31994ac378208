package dev.millrace.function;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Computes one value from a row. */
@FunctionalInterface
public interface Mapper<T extends @Nullable Object, R> extends Serializable {
    @Nullable
    R map(T row) throws Exception;
}
