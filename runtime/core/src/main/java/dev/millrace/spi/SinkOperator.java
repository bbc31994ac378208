package dev.millrace.spi;

import dev.millrace.types.Change;
import dev.millrace.types.DataType;
import dev.millrace.types.RowKind;

/** A sink's writer as an operator. The writer takes either the rows, or each row with its kind as a {@link Change}. */
record SinkOperator<I, T>(Sink.Writer<T> writer, boolean takesChanges) implements Operator<I> {
    static <I, T> Operator<I> open(
            Sink<? super T> sink, DataType<T> type, boolean takesChanges, OperatorContext context) throws Exception {
        Sink.Writer<T> writer = sink.open(type);
        context.closeAtEnd(writer::close);
        return new SinkOperator<>(writer, takesChanges);
    }

    @Override
    @SuppressWarnings("unchecked") // T is I, or else Change<I>
    public void process(RowKind kind, I row) throws Exception {
        if (takesChanges) {
            writer.write((T) new Change<>(kind, row));
        } else {
            writer.write((T) row);
        }
    }

    @Override
    public void finish() throws Exception {
        writer.finish();
    }
}
