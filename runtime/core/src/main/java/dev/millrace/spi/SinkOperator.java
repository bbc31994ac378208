package dev.millrace.spi;

import dev.millrace.types.DataType;
import dev.millrace.types.RowKind;
import java.util.function.BiFunction;

/** A sink's writer as an operator, which turns each row and its kind into what the sink takes. */
record SinkOperator<I, T>(Sink.Writer<T> writer, BiFunction<RowKind, I, T> entry) implements Operator<I> {
    static <I, T> Operator<I> open(
            Sink<? super T> sink, DataType<T> type, BiFunction<RowKind, I, T> entry, OperatorContext context)
            throws Exception {
        Sink.Writer<T> writer = sink.open(type);
        context.closeAtEnd(writer::close);
        return new SinkOperator<>(writer, entry);
    }

    @Override
    public void process(RowKind kind, I row) throws Exception {
        writer.write(entry.apply(kind, row));
    }

    @Override
    public void finish() throws Exception {
        writer.finish();
    }
}
