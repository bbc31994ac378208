package dev.millrace.embedded;

import dev.millrace.spi.Emitter;
import dev.millrace.spi.Node;
import dev.millrace.types.RowKind;
import org.jspecify.annotations.Nullable;

/**
 * Runs a sink. Unlike a {@link PlainStep} it does not name the row when it fails: the sink may have taken the row over,
 * and keeping it for a message would stop the JIT compiler from doing without it.
 */
final class SinkStep<T> extends OperatorStep<T, T> {
    private final Node.ToSink<T> node;

    SinkStep(Run run, Node.ToSink<T> node) {
        super(run, node, node.input());
        this.node = node;
    }

    @Override
    void start(Emitter<T> out) throws Exception {
        operator = node.operator().open(this, out);
    }

    @Override
    @SuppressWarnings("NullAway") // a T is null only where its type is nullable
    public void emit(RowKind kind, @Nullable T row) {
        run.throwIfFailed();
        try {
            operator.process(kind, row);
        } catch (Throwable thrown) {
            throw run.fail(this, thrown);
        }
    }
}
