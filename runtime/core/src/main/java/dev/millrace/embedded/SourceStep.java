package dev.millrace.embedded;

import dev.millrace.InvalidValueException;
import dev.millrace.MillraceException;
import dev.millrace.function.Collector;
import dev.millrace.spi.Emitter;
import dev.millrace.spi.Node;
import dev.millrace.spi.Source;
import dev.millrace.types.DataType;
import dev.millrace.types.RowKind;

/** Reads a source. */
final class SourceStep<T> extends Step<T> {
    private final Source<T> source;

    @SuppressWarnings("NullAway.Init") // by start
    private Source.Reader<T> reader;

    @SuppressWarnings("NullAway.Init") // by start
    private Collector<T> collector;

    private boolean emitted;

    SourceStep(Run run, Node.FromSource<T> node) {
        super(run, node);
        this.source = node.source();
    }

    @Override
    void start(Emitter<T> out) throws Exception {
        DataType<T> type = source.type();
        collector = row -> {
            emitted = true;
            out.emit(RowKind.INSERT, type.admit(row));
        };
        reader = source.open();
        closeAtEnd(reader::close);
    }

    /**
     * Steps that gather rows run them from here, not from within the reader. The JIT compiler then takes the two halves
     * of the job apart, and reaches the end of each before its limit on depth.
     */
    void drain() {
        while (advanceByBatch()) {
            run.catchUp();
        }
    }

    private boolean advanceByBatch() {
        boolean more = true;
        for (int reads = 0; more && reads < Batch.CAPACITY; reads++) {
            more = advance();
        }
        return more;
    }

    /** Reads on, and returns false once the input has ended. */
    boolean advance() {
        try {
            emitted = false;
            boolean more = reader.read(collector);
            run.throwIfFailed();
            if (!emitted && more && !source.neverWaits()) {
                run.flush();
            }
            return more;
        } catch (Throwable thrown) {
            throw run.fail(this, thrown);
        }
    }

    /** A source names its own input. A row that does not fit its type names only the field. */
    @Override
    boolean isExplainedBy(Throwable thrown) {
        return thrown instanceof MillraceException && !(thrown instanceof InvalidValueException);
    }

    @Override
    void finish() {}
}
