package dev.millrace.pipeline;

import dev.millrace.MillraceException;
import dev.millrace.spi.Sink;
import dev.millrace.spi.codec.Cell;
import dev.millrace.spi.codec.RowCodec;
import dev.millrace.types.Change;
import dev.millrace.types.DataType;
import dev.millrace.types.Keyed;
import dev.millrace.types.RowKind;
import java.io.PrintStream;
import java.io.Writer;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Prints rows as Flink does: the kind, then the columns. The key and the value of a {@link Keyed} are both columns. */
record PrintSink(String prefix) implements Sink<Object> {
    @Override
    public <R> Writer<R> open(DataType<R> type) {
        PrintStream out = System.out;
        boolean changes = type.javaClass() == Change.class;
        Cell<?> rows = changes ? type.children().get(1).cell() : type.cell();
        return new Writer<>() {
            @Override
            public void write(R row) {
                Change<?> change = changes && row != null ? (Change<?>) row : new Change<>(RowKind.INSERT, row);
                StringJoiner line = new StringJoiner(", ", prefix + change.kind() + "[", "]");
                addColumns(line, rows, change.row());
                out.println(line);
                if (out.checkError()) {
                    throw new MillraceException("Cannot write to standard output");
                }
            }
        };
    }

    @SuppressWarnings("unchecked") // each value comes with its own cell
    private static <V> void addColumns(StringJoiner line, Cell<V> cell, @Nullable Object value) {
        if (value == null || !(cell.codec() instanceof RowCodec<V> codec)) {
            line.add(cell.format((V) value));
            return;
        }
        for (int field = 0; field < codec.fields().size(); field++) {
            Cell<Object> column = codec.fields().cell(field);
            if (value instanceof Keyed<?, ?>) {
                addColumns(line, column, codec.get((V) value, field));
            } else {
                line.add(column.format(codec.get((V) value, field)));
            }
        }
    }
}
