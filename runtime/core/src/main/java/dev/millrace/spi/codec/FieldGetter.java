package dev.millrace.spi.codec;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Reads the fields of a row by position. The primitive getters widen, and are for fields that are not NULL. */
public interface FieldGetter<T> extends Serializable {
    @Nullable
    Object get(T row, int field);

    default int getInt(T row, int field) {
        return number(row, field).intValue();
    }

    default long getLong(T row, int field) {
        return number(row, field).longValue();
    }

    default double getDouble(T row, int field) {
        return number(row, field).doubleValue();
    }

    private Number number(T row, int field) {
        if (get(row, field) instanceof Number number) {
            return number;
        }
        throw Cell.unexpectedNull();
    }
}
