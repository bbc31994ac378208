package dev.millrace.spi.codec;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The values from which {@link RowCodec#create} builds a row, such as the cells of a line of CSV. */
public interface FieldSource {
    /** The value of a field, in the Java class of the field. */
    @Nullable
    Object get(int field);

    /** The value of a field whose cell is {@code cell}. */
    @SuppressWarnings({"unchecked", "unused"}) // the cell only tells javac the class
    default <V> @Nullable V get(int field, Cell<V> cell) {
        return (V) get(field);
    }

    default int getInt(int field) {
        return (Integer) Objects.requireNonNull(get(field));
    }

    default long getLong(int field) {
        return (Long) Objects.requireNonNull(get(field));
    }

    default double getDouble(int field) {
        return (Double) Objects.requireNonNull(get(field));
    }
}
