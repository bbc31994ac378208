package dev.millrace.pipeline;

import dev.millrace.types.DataType;

/** A column that can be passed as a {@code long}: one of any whole number. */
public sealed class LongColumn<T, V extends Number> extends DoubleColumn<T, V> permits IntColumn {
    private static final long serialVersionUID = 1;

    LongColumn(Access<T, V> access) {
        super(access);
    }

    /** As {@link Column#field}. */
    public static <T, V extends Number> LongColumn<T, V> longField(DataType<T> row, int position) {
        return new LongColumn<>(Access.field(row, position));
    }

    /** The value in a row where it is not NULL. */
    public final long getLong(T row) {
        return access.getter().getLong(access.readable(row), access.position());
    }
}
