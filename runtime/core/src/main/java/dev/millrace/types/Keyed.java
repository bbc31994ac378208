package dev.millrace.types;

import dev.millrace.types.internal.PairCodec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The result of an aggregate, with the key of its group. */
public record Keyed<K extends @Nullable Object, V extends @Nullable Object>(K key, V value) {
    /** The type of such pairs. */
    public static <K, V> DataType<Keyed<K, V>> type(DataType<K> key, DataType<V> value) {
        return TypeFactory.<Keyed<K, V>>row(
                        Keyed.class,
                        List.of(DataTypes.FIELD("key", key), DataTypes.FIELD("value", value)),
                        fields -> new PairCodec<Keyed<K, V>, K, V>(fields, Keyed::key, Keyed::value, Keyed::new))
                .notNull();
    }
}
