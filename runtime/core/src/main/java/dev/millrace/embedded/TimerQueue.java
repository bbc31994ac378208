package dev.millrace.embedded;

import dev.millrace.function.TimeDomain;
import dev.millrace.spi.KeyedTimers;
import dev.millrace.spi.codec.Cell;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Timers in the order of their times, and for one time in the order in which they were set. */
final class TimerQueue<K> implements KeyedTimers {
    private record Id(long time, @Nullable Object key) {}

    private record Timer<K>(
            long time, long number, @Nullable K key) {}

    final TimeDomain domain;
    private final KeyedStep<?, K, ?> step;
    private final Cell<K> keys;
    private final Handler handler;
    private final Map<Id, Timer<K>> byId = new HashMap<>();
    private final TreeSet<Timer<K>> byTime =
            new TreeSet<>(Comparator.<Timer<K>>comparingLong(Timer::time).thenComparingLong(Timer::number));
    private long registered;

    TimerQueue(KeyedStep<?, K, ?> step, TimeDomain domain, Cell<K> keys, Handler handler) {
        this.domain = domain;
        this.step = step;
        this.keys = keys;
        this.handler = handler;
    }

    @Override
    public void register(long time) {
        K key = step.currentKey();
        byId.computeIfAbsent(new Id(time, keys.key(key)), id -> {
            Timer<K> timer = new Timer<>(time, registered++, key);
            byTime.add(timer);
            return timer;
        });
    }

    @Override
    public void delete(long time) {
        Timer<K> timer = byId.remove(new Id(time, keys.key(step.currentKey())));
        if (timer != null) {
            byTime.remove(timer);
        }
    }

    @Override
    public boolean contains(long time) {
        return byId.containsKey(new Id(time, keys.key(step.currentKey())));
    }

    @Override
    public boolean isEmpty() {
        return byTime.isEmpty();
    }

    @Override
    public void fireAll() {
        fireUpTo(Long.MAX_VALUE);
    }

    void fireUpTo(long time) {
        while (!byTime.isEmpty() && byTime.first().time() <= time) {
            Timer<K> timer = byTime.first();
            byTime.remove(timer);
            byId.remove(new Id(timer.time(), keys.key(timer.key())));
            step.fire(handler, domain, timer.key(), timer.time());
        }
    }
}
