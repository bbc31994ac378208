package dev.millrace.embedded;

import dev.millrace.types.RowKind;
import org.jspecify.annotations.Nullable;

/**
 * Rows that wait for a keyed step, with their keys. A new one is made each time: storing into a young array is cheap,
 * and storing into an old one is not.
 */
final class Batch<I, K> {
    static final int CAPACITY = 64;

    private static final RowKind[] KINDS = RowKind.values();

    private final byte[] kinds = new byte[CAPACITY];
    private final @Nullable Object[] rows = new Object[CAPACITY];
    private final @Nullable Object[] keys = new Object[CAPACITY];
    private int size;

    @SuppressWarnings("EnumOrdinal")
    void add(RowKind kind, @Nullable I row, @Nullable K key) {
        kinds[size] = (byte) kind.ordinal();
        rows[size] = row;
        keys[size++] = key;
    }

    int size() {
        return size;
    }

    RowKind kind(int position) {
        return KINDS[kinds[position]];
    }

    @SuppressWarnings("unchecked")
    @Nullable
    I row(int position) {
        return (I) rows[position];
    }

    @SuppressWarnings("unchecked")
    @Nullable
    K key(int position) {
        return (K) keys[position];
    }
}
