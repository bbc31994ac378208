package dev.millrace.embedded;

import dev.millrace.spi.KeyedMap;
import dev.millrace.spi.KeyedState;
import dev.millrace.spi.codec.Cell;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A map for each key that has entries. They are filed under {@link Cell#key}, so that their keys compare by value. */
record HeapMap<K, V>(KeyedState<Map<@Nullable Object, Map.Entry<K, V>>> maps, Cell<K> keys) implements KeyedMap<K, V> {
    @Override
    public @Nullable V get(K key) {
        Map<@Nullable Object, Map.Entry<K, V>> map = maps.get();
        Map.Entry<K, V> entry = map == null ? null : map.get(keys.key(key));
        return entry == null ? null : entry.getValue();
    }

    @Override
    public void put(K key, V value) {
        Map<@Nullable Object, Map.Entry<K, V>> map = maps.get();
        if (map == null) {
            map = new LinkedHashMap<>(2);
            maps.set(map);
        }
        map.put(keys.key(key), Map.entry(key, value));
    }

    @Override
    public void changed(K key, V value) {}

    @Override
    public void remove(K key) {
        Map<@Nullable Object, Map.Entry<K, V>> map = maps.get();
        if (map != null && map.remove(keys.key(key)) != null && map.isEmpty()) {
            clear();
        }
    }

    @Override
    public Iterator<Map.Entry<K, V>> iterator() {
        Map<@Nullable Object, Map.Entry<K, V>> map = maps.get();
        if (map == null) {
            return Collections.emptyIterator();
        }
        Iterator<Map.Entry<K, V>> entries = map.values().iterator();
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                return entries.hasNext();
            }

            @Override
            public Map.Entry<K, V> next() {
                return entries.next();
            }

            @Override
            public void remove() {
                entries.remove();
                if (map.isEmpty()) {
                    clear();
                }
            }
        };
    }

    @Override
    public void clear() {
        maps.clear();
    }
}
