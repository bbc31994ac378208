package dev.millrace.state;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A map in an accumulator. It offers only what an engine can do without holding the whole map in memory. */
public final class MapView<K, V extends @Nullable Object> {
    private Map<K, V> map = new LinkedHashMap<>();

    /** An empty map. */
    public MapView() {}

    public @Nullable V get(K key) {
        return map.get(key);
    }

    /** All the entries at once. */
    public Map<K, V> getMap() {
        return map;
    }

    /** Replaces the entries. */
    public void setMap(Map<K, V> entries) {
        map = new LinkedHashMap<>();
        putAll(entries);
    }

    /** Sets the value of a key, which must not be null. */
    public void put(K key, V value) {
        map.put(Objects.requireNonNull(key, "the key of a MapView cannot be null"), value);
    }

    public void putAll(Map<? extends K, ? extends V> entries) {
        entries.forEach(this::put);
    }

    public void remove(K key) {
        map.remove(key);
    }

    public boolean contains(K key) {
        return map.containsKey(key);
    }

    /** The entries, in no promised order. */
    public Iterable<Map.Entry<K, V>> entries() {
        return map.entrySet();
    }

    public Iterable<K> keys() {
        return map.keySet();
    }

    public Iterable<V> values() {
        return map.values();
    }

    public Iterator<Map.Entry<K, V>> iterator() {
        return map.entrySet().iterator();
    }

    public boolean isEmpty() {
        return map.isEmpty();
    }

    public void clear() {
        map.clear();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof MapView<?, ?> view && map.equals(view.map);
    }

    @Override
    public int hashCode() {
        return map.hashCode();
    }

    @Override
    public String toString() {
        return map.toString();
    }
}
