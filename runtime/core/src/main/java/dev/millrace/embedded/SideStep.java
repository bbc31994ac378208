package dev.millrace.embedded;

import dev.millrace.spi.Emitter;
import dev.millrace.spi.Node;
import dev.millrace.types.RowKind;
import org.jspecify.annotations.Nullable;

/** Passes on the rows that another step emits to one of its side outputs. */
final class SideStep<T> extends Step<T> implements Emitter<T> {
    @SuppressWarnings("NullAway.Init") // by start
    private Emitter<T> out;

    SideStep(Run run, Node.Side<T> node) {
        super(run, node);
    }

    @Override
    void start(Emitter<T> out) {
        this.out = out;
    }

    @Override
    public void emit(RowKind kind, @Nullable T row) {
        out.emit(kind, row);
    }

    @Override
    void finish() {}
}
