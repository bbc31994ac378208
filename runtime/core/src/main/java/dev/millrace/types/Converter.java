package dev.millrace.types;

import java.io.Serializable;

/**
 * Gives a class {@code T} the SQL type of another, {@code S}. Name it in {@link dev.millrace.annotations.ConvertWith}.
 * A converter keeps no state, never sees or gives null, and loses nothing on the way there and back.
 */
public interface Converter<T, S> extends Serializable {
    /** The stored form. A {@code @TypeHint} on this method refines its SQL type. */
    S toStored(T value);

    T fromStored(S stored);

    /** Whether a {@code T} can never change. If so, it is shared where it would be copied. */
    default boolean isImmutable() {
        return false;
    }
}
