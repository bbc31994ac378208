package dev.millrace.pipeline;

import dev.millrace.types.DataType;

/** A column that can be passed as a {@code double}: one of any primitive number. */
public sealed class DoubleColumn<T, V extends Number> extends Column<T, V> permits LongColumn {
    private static final long serialVersionUID = 1;

    DoubleColumn(Access<T, V> access) {
        super(access);
    }

    /** As {@link Column#field}. */
    public static <T, V extends Number> DoubleColumn<T, V> doubleField(DataType<T> row, int position) {
        return new DoubleColumn<>(Access.field(row, position));
    }

    /** The value in a row where it is not NULL. */
    public final double getDouble(T row) {
        return access.getter().getDouble(access.readable(row), access.position());
    }
}
