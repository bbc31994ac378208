package dev.millrace.embedded;

import dev.millrace.spi.Operator;
import dev.millrace.spi.OperatorContext;
import dev.millrace.spi.Sink;
import dev.millrace.types.DataType;
import dev.millrace.types.RowKind;

/** A sink's writer as an operator. */
record SinkOperator<T>(Sink.Writer<T> writer) implements Operator<T> {
    static <T> Operator<T> open(Sink<? super T> sink, DataType<T> type, OperatorContext context) throws Exception {
        Sink.Writer<T> writer = sink.open(type);
        context.closeAtEnd(writer::close);
        return new SinkOperator<>(writer);
    }

    @Override
    public void process(RowKind kind, T row) throws Exception {
        writer.write(row);
    }

    @Override
    public void finish() throws Exception {
        writer.finish();
    }
}
