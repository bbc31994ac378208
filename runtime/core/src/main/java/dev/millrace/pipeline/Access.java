package dev.millrace.pipeline;

import dev.millrace.function.Mapper;
import dev.millrace.spi.FunctionException;
import dev.millrace.spi.codec.Cell;
import dev.millrace.spi.codec.FieldGetter;
import dev.millrace.spi.codec.RowCodec;
import dev.millrace.types.DataType;
import dev.millrace.types.DataTypes;
import dev.millrace.types.Row;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How a {@link Column} gets at its value: a getter, and the position to ask it for. */
record Access<T, V>(String name, DataType<V> type, FieldGetter<T> getter, int position) implements Serializable {
    @SuppressWarnings("unchecked") // the caller vouches for V
    static <T, V> Access<T, V> field(DataType<T> row, int position) {
        if (!(row.cell().codec() instanceof RowCodec<T> codec)) {
            throw new IllegalArgumentException(row + " has no fields");
        }
        return new Access<>(
                codec.fields().names().get(position),
                (DataType<V>) row.children().get(position),
                codec,
                position);
    }

    static <T, V> Access<T, V> computed(Mapper<T, V> lambda, DataType<V> type) {
        Objects.requireNonNull(lambda, "lambda");
        FieldGetter<T> getter = (row, unused) -> {
            try {
                return type.admit(lambda.map(row));
            } catch (Exception e) {
                throw new FunctionException("Column.of(lambda)", e);
            }
        };
        return new Access<>("value", type, getter, 0);
    }

    /** Several columns as one {@link Row}. A name that repeats gets underscores. */
    static <T> Access<T, Row> all(List<Column<? super T, ?>> columns) {
        Map<String, DataTypes.Field> fields = new LinkedHashMap<>();
        for (Column<? super T, ?> column : columns) {
            String name = column.name();
            while (fields.containsKey(name)) {
                name += "_";
            }
            fields.put(name, DataTypes.FIELD(name, column.type()));
        }
        DataType<Row> type = DataTypes.ROW(List.copyOf(fields.values())).notNull();
        RowCodec<Row> codec = (RowCodec<Row>) type.cell().codec();
        return new Access<>(
                "key",
                type,
                (row, unused) -> codec.create(field -> columns.get(field).get(row)),
                0);
    }

    <W> Access<T, W> then(Access<? super V, W> nested) {
        FieldGetter<T> path = (row, unused) -> {
            V outer = get(row);
            return outer == null ? null : nested.get(outer);
        };
        return new Access<>(
                name + "." + nested.name, type.isNullable() ? nested.type.nullable() : nested.type, path, 0);
    }

    @SuppressWarnings("unchecked") // the getter gives values of the type
    @Nullable
    V get(T row) {
        return (V) getter.get(readable(row), position);
    }

    /** The row, unless it is NULL and this is one of its fields. */
    T readable(T row) {
        if (row == null && getter instanceof RowCodec<T>) {
            throw Cell.nullRow();
        }
        return row;
    }
}
