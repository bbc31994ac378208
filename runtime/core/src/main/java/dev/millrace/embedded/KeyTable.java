package dev.millrace.embedded;

import dev.millrace.internal.Prefetchable;
import dev.millrace.spi.codec.Cell;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A map from keys, which are compared through their cell, to values that are not null.
 *
 * <p>An entry lies in one array, at or just after the home of its key, so it can be fetched without following a pointer
 * or taking a branch. The few that find no room there go to a {@link HashMap}, which copes with keys that collide.
 */
final class KeyTable<K, V> {
    private static final int PLACES_PER_KEY = 8;
    private static final int MAX_BITS = 29;
    private static final int FITS_IN_CACHE = 256;

    private record Entry<K, V>(@Nullable K key, V value) {}

    private final Cell<K> keys;
    private Map<@Nullable Object, Entry<K, V>> overflow = new HashMap<>();
    private int bits = 4;
    private int size;

    /** Each key, and then its value. A place is free if it has no value. */
    private @Nullable Object[] entries = new Object[2 * places()];

    private int[] hashes = new int[places()];

    /** For each row of a batch, the hash of its key, and in the end its likely place. */
    private final int[] scratch = new int[Batch.CAPACITY];

    @SuppressWarnings("UnusedVariable") // see Prefetchable
    private int fetched;

    KeyTable(Cell<K> keys) {
        this.keys = keys;
    }

    private int places() {
        return (1 << bits) + PLACES_PER_KEY;
    }

    private int home(int hash) {
        return (hash * 0x9E3779B1) >>> (Integer.SIZE - bits);
    }

    @Nullable
    V get(@Nullable K key) {
        int place = find(key);
        if (place >= 0) {
            return valueAt(entries, place);
        }
        Entry<K, V> entry = overflow.isEmpty() ? null : overflow.get(keys.key(key));
        return entry == null ? null : entry.value();
    }

    @SuppressWarnings("ReferenceEquality") // only a short cut
    private int find(@Nullable K key) {
        int hash = keys.hash(key);
        for (int home = home(hash), place = home; place < home + PLACES_PER_KEY; place++) {
            K there = keyAt(entries, place);
            if (entries[2 * place + 1] != null && (there == key || (hashes[place] == hash && keys.same(there, key)))) {
                return place;
            }
        }
        return -1;
    }

    void put(@Nullable K key, V value) {
        remove(key);
        if (++size > (1 << bits) / 2 && bits < MAX_BITS) {
            grow();
        }
        insert(keys.hash(key), key, value);
    }

    void remove(@Nullable K key) {
        int place = find(key);
        if (place >= 0) {
            entries[2 * place] = null;
            entries[2 * place + 1] = null;
            size--;
        } else if (!overflow.isEmpty() && overflow.remove(keys.key(key)) != null) {
            size--;
        }
    }

    private void insert(int hash, @Nullable K key, V value) {
        for (int home = home(hash), place = home; place < home + PLACES_PER_KEY; place++) {
            if (entries[2 * place + 1] == null) {
                hashes[place] = hash;
                entries[2 * place] = key;
                entries[2 * place + 1] = value;
                return;
            }
        }
        overflow.put(keys.key(key), new Entry<>(key, value));
    }

    private void grow() {
        @Nullable Object[] oldEntries = entries;
        int[] oldHashes = hashes;
        Collection<Entry<K, V>> oldOverflow = overflow.values();
        bits++;
        entries = new Object[2 * places()];
        hashes = new int[places()];
        overflow = new HashMap<>();
        for (int place = 0; place < oldHashes.length; place++) {
            V value = valueAt(oldEntries, place);
            if (value != null) {
                insert(oldHashes[place], keyAt(oldEntries, place), value);
            }
        }
        oldOverflow.forEach(entry -> insert(keys.hash(entry.key()), entry.key(), entry.value()));
    }

    /**
     * Brings what the keys of a batch will need into the cache. In each short loop the processor waits for many misses at
     * once, where a row on its own would wait for its key, its entry and its value in turn.
     */
    void prefetch(Batch<?, K> batch) {
        if (size < FITS_IN_CACHE) {
            return;
        }
        int count = batch.size();
        int sum = 0;
        for (int i = 0; i < count; i++) {
            scratch[i] = keys.hash(batch.key(i));
        }
        for (int i = 0; i < count; i++) {
            int home = home(scratch[i]);
            sum += hashes[home] + (entries[2 * home + 1] == null ? 0 : 1);
        }
        for (int i = 0; i < count; i++) {
            int place = likelyPlace(scratch[i]);
            scratch[i] = place;
            sum += valueAt(entries, place) instanceof String ? 1 : 0;
        }
        for (int i = 0; i < count; i++) {
            sum += valueAt(entries, scratch[i]) instanceof Prefetchable value ? value.prefetch() : 0;
        }
        fetched = sum;
    }

    private int likelyPlace(int hash) {
        int home = home(hash);
        int place = home;
        while (hashes[place] != hash && place < home + PLACES_PER_KEY) {
            place++;
        }
        return place;
    }

    /** As {@link #get}, for the key of a row of the batch that was last prefetched. */
    @SuppressWarnings("ReferenceEquality") // only a short cut
    @Nullable
    V get(@Nullable K key, int row) {
        V value = valueAt(entries, scratch[row]);
        return value != null && keyAt(entries, scratch[row]) == key ? value : get(key);
    }

    @SuppressWarnings("unchecked")
    private @Nullable K keyAt(@Nullable Object[] array, int place) {
        return (K) array[2 * place];
    }

    @SuppressWarnings("unchecked")
    private @Nullable V valueAt(@Nullable Object[] array, int place) {
        return (V) array[2 * place + 1];
    }
}
