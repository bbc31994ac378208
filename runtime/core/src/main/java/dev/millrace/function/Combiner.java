package dev.millrace.function;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Joins a row with a result that a function gave for it. */
@FunctionalInterface
public interface Combiner<T extends @Nullable Object, R extends @Nullable Object, O> extends Serializable {
    @Nullable
    O combine(T row, R result) throws Exception;
}
