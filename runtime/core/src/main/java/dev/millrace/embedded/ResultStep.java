package dev.millrace.embedded;

import dev.millrace.spi.Node;
import dev.millrace.types.RowKind;
import org.jspecify.annotations.Nullable;

/**
 * Runs an operator on the results of a keyed step. A failure names that step's key and input row, which say more than a
 * result does. As nothing keeps the result for a message, the JIT compiler can often do without it.
 *
 * <p>{@link SinkStep} repeats {@code emit} on purpose: the JIT compiler keeps one profile for each method.
 */
final class ResultStep<I, O> extends PlainStep<I, O> {
    ResultStep(Run run, Node.Plain<I, O> node) {
        super(run, node);
    }

    @Override
    @SuppressWarnings("NullAway") // an I is null only where its type is nullable
    public void emit(RowKind kind, @Nullable I row) {
        run.throwIfFailed();
        try {
            operator.process(kind, row);
        } catch (Throwable thrown) {
            throw run.fail(this, thrown);
        }
    }
}
