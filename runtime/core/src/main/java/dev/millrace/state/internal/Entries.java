package dev.millrace.state.internal;

import dev.millrace.spi.KeyedMap;
import dev.millrace.state.MapState;
import dev.millrace.types.DataType;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Map state, whose entries expire one by one. */
@SuppressWarnings("NullAway") // a V is null only where its type is nullable
public final class Entries<K, V> implements MapState<K, V> {
    private final Declared state;
    private final DataType<K> keys;
    private final DataType<V> values;
    private final boolean isMutable;
    private final Lifetime lifetime;
    private final KeyedMap<K, Stamped<V>> store;

    public Entries(Declared state, DataType<K> keys, DataType<V> values) {
        this.state = state;
        this.keys = keys.notNull();
        this.values = values;
        this.isMutable = !values.cell().codec().isImmutable();
        this.lifetime = new Lifetime(state.context(), state.name(), state.ttl(), this::sweep);
        this.store = state.context().mapState(state.name(), this.keys, lifetime.stamped(values));
    }

    /** A key as it is stored, since one that was rounded on the way in must be found again. */
    private K fitted(K key) {
        state.requireCall();
        return state.admit(keys, key);
    }

    @Override
    public @Nullable V get(K key) {
        Stamped<V> stored = read(fitted(key));
        return stored == null ? null : stored.value;
    }

    @Override
    public boolean contains(K key) {
        return read(fitted(key)) != null;
    }

    private @Nullable Stamped<V> read(K key) {
        Stamped<V> stored = store.get(key);
        if (stored != null && lifetime.hasExpired(stored)) {
            store.remove(key);
            return lifetime.returnsExpired() ? stored : null;
        } else if (stored != null && (lifetime.renew(stored) || isMutable)) {
            store.changed(key, stored);
        }
        return stored;
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // what the state already owns needs no copy
    public void put(K key, V value) {
        K fitted = fitted(key);
        Stamped<V> found = store.get(fitted);
        Stamped<V> stored = found == null ? new Stamped<>(null, 0) : found;
        boolean copiesLater = isMutable && value != null;
        if (copiesLater && stored.value != value) {
            state.call().atEnd(() -> stored.value = state.admit(values, stored.value));
        }
        stored.value = copiesLater ? value : state.admit(values, value);
        stored.time = lifetime.stamp();
        if (found == null) {
            store.put(fitted, stored);
        } else {
            store.changed(fitted, stored);
        }
    }

    @Override
    public void putAll(Map<? extends K, ? extends V> entries) {
        entries.forEach(this::put);
    }

    @Override
    public void remove(K key) {
        store.remove(fitted(key));
    }

    @Override
    public Iterator<Map.Entry<K, V>> iterator() {
        return iterator(entry -> entry);
    }

    @Override
    public Iterable<K> keys() {
        return () -> iterator(Map.Entry::getKey);
    }

    @Override
    public Iterable<V> values() {
        return () -> iterator(Map.Entry::getValue);
    }

    /** Goes over the entries that there are now, so the function may change the map meanwhile. */
    private <T> Iterator<T> iterator(Function<Map.Entry<K, V>, T> part) {
        state.requireCall();
        List<K> all = new ArrayList<>();
        store.iterator().forEachRemaining(entry -> all.add(entry.getKey()));
        List<Map.Entry<K, V>> visible = new ArrayList<>();
        for (K key : all) {
            Stamped<V> stored = read(key);
            if (stored != null) {
                visible.add(new WritingEntry(keys.serializer().copy(key), stored.value));
            }
        }
        Iterator<Map.Entry<K, V>> entries = visible.iterator();
        return new Iterator<>() {
            private Map.@Nullable Entry<K, V> last;

            @Override
            public boolean hasNext() {
                return entries.hasNext();
            }

            @Override
            public T next() {
                last = entries.next();
                return part.apply(last);
            }

            @Override
            public void remove() {
                if (last == null) {
                    throw new IllegalStateException("remove() needs a call of next() before it");
                }
                Entries.this.remove(last.getKey());
                last = null;
            }
        };
    }

    @SuppressWarnings("serial") // it lives only for one call
    private final class WritingEntry extends AbstractMap.SimpleEntry<K, V> {
        WritingEntry(K key, V value) {
            super(key, value);
        }

        @Override
        public V setValue(V value) {
            put(getKey(), value);
            return super.setValue(value);
        }
    }

    @Override
    public boolean isEmpty() {
        state.requireCall();
        for (Iterator<Map.Entry<K, Stamped<V>>> entries = store.iterator(); entries.hasNext(); ) {
            if (!lifetime.hasExpired(entries.next().getValue())) {
                return false;
            }
        }
        return true;
    }

    @Override
    public void clear() {
        state.requireCall();
        store.clear();
    }

    private long sweep() {
        long oldest = Lifetime.EMPTY;
        for (Iterator<Map.Entry<K, Stamped<V>>> entries = store.iterator(); entries.hasNext(); ) {
            Stamped<V> stored = entries.next().getValue();
            if (lifetime.hasExpired(stored)) {
                entries.remove();
            } else {
                oldest = Math.min(oldest, stored.time);
            }
        }
        return oldest;
    }
}
