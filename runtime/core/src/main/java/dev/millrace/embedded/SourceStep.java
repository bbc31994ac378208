package dev.millrace.embedded;

import dev.millrace.InvalidValueException;
import dev.millrace.MillraceException;
import dev.millrace.function.Collector;
import dev.millrace.spi.Emitter;
import dev.millrace.spi.Node;
import dev.millrace.spi.Source;
import dev.millrace.types.DataType;
import dev.millrace.types.RowKind;
import dev.millrace.types.TimeAttribute;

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
        TimeAttribute time = type.timeAttribute().orElse(null);
        collector = row -> {
            emitted = true;
            T admitted = type.admit(row);
            if (time != null && carriesTime()) {
                emitTimed(out, admitted, time);
            } else {
                out.emit(RowKind.INSERT, admitted);
            }
        };
        reader = source.open();
        closeAtEnd(reader::close);
    }

    /** The watermark follows each row, so that which rows are late does not depend on the wall clock. */
    private void emitTimed(Emitter<T> out, T row, TimeAttribute attribute) {
        long time = attribute.of(source.type(), row);
        setRowTime(time);
        out.emit(RowKind.INSERT, row);
        setRowTime(NO_TIME);
        run.throwIfFailed();
        advanceTo(attribute.watermarkAfter(time));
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
        for (int reads = run.followsClock ? 1 : Batch.CAPACITY; more && reads > 0; reads--) {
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
