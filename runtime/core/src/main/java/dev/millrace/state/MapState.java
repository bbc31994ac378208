package dev.millrace.state;

import java.util.Iterator;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A map for each key. Its keys are compared by value and cannot be null. A change to a mutable value is kept if it is
 * made before the function's call returns. The iterators can remove entries, and have no set order.
 */
public interface MapState<K, V extends @Nullable Object> {
    @Nullable
    V get(K key);

    void put(K key, V value);

    void putAll(Map<? extends K, ? extends V> entries);

    void remove(K key);

    boolean contains(K key);

    Iterator<Map.Entry<K, V>> iterator();

    default Iterable<Map.Entry<K, V>> entries() {
        return this::iterator;
    }

    Iterable<K> keys();

    Iterable<V> values();

    /** Whether there is no entry that has not expired. */
    boolean isEmpty();

    void clear();
}
