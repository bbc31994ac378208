package dev.millrace.function;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Says whether to keep a row. */
@FunctionalInterface
public interface Filter<T extends @Nullable Object> extends Serializable {
    boolean keep(T row) throws Exception;
}
