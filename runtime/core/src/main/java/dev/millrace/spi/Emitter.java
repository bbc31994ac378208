package dev.millrace.spi;

import dev.millrace.types.RowKind;
import org.jspecify.annotations.Nullable;

/** Where an operator's rows go. A row is null only if the operator's type is nullable. */
@FunctionalInterface
public interface Emitter<T> {
    void emit(RowKind kind, @Nullable T row);
}
