package dev.millrace.embedded;

import dev.millrace.spi.Emitter;
import dev.millrace.spi.Node;
import dev.millrace.spi.Operator;
import dev.millrace.spi.codec.Cell;

/** Runs an operator over the rows of another step. */
abstract class OperatorStep<I, O> extends Step<O> implements Emitter<I> {
    final Cell<I> rows;

    @SuppressWarnings("NullAway.Init") // by start
    Operator<I> operator;

    OperatorStep(Run run, Node<O> node, Node<I> input) {
        super(run, node);
        this.rows = input.type().cell();
    }

    @Override
    void flush() {
        try {
            operator.flush();
        } catch (Throwable thrown) {
            throw fail(thrown);
        }
    }

    @Override
    final boolean usesTime() {
        return operator.usesTime();
    }

    final Failure fail(Throwable thrown) {
        Failure failure = run.fail(this, thrown);
        return operator.gathersRows() ? failure.inBatch() : failure;
    }

    @Override
    final void finish() {
        try {
            operator.finish();
        } catch (Throwable thrown) {
            throw run.fail(this, thrown);
        }
    }
}
