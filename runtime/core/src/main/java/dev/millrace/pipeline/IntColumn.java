package dev.millrace.pipeline;

import dev.millrace.types.DataType;

/** A column that can be passed as an {@code int}: one of {@code byte}, {@code short} or {@code int}. */
public final class IntColumn<T, V extends Number> extends LongColumn<T, V> {
    private static final long serialVersionUID = 1;

    IntColumn(Access<T, V> access) {
        super(access);
    }

    /** As {@link Column#field}. */
    public static <T, V extends Number> IntColumn<T, V> intField(DataType<T> row, int position) {
        return new IntColumn<>(Access.field(row, position));
    }

    /** The value in a row where it is not NULL. */
    public int getInt(T row) {
        return access.getter().getInt(access.readable(row), access.position());
    }
}
