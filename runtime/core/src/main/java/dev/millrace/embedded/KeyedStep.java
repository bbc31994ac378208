package dev.millrace.embedded;

import dev.millrace.function.TimeDomain;
import dev.millrace.spi.Emitter;
import dev.millrace.spi.KeySelector;
import dev.millrace.spi.KeyedContext;
import dev.millrace.spi.KeyedList;
import dev.millrace.spi.KeyedMap;
import dev.millrace.spi.KeyedState;
import dev.millrace.spi.KeyedTimers;
import dev.millrace.spi.Node;
import dev.millrace.spi.Operator;
import dev.millrace.spi.codec.Cell;
import dev.millrace.types.DataType;
import dev.millrace.types.RowKind;
import dev.millrace.types.Serializer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs an operator on keyed rows. Where no output can tell, it gathers a few rows so that their state is fetched together. */
final class KeyedStep<I, K, O> extends OperatorStep<I, O> implements KeyedContext<K> {
    private static final int OUTSIDE_BATCH = -1;

    private final Operator.Factory<KeyedContext<K>, I, O> factory;
    private final KeySelector<I, K> selector;
    private final Cell<K> keys;
    private final Serializer<K> copier;

    private final List<KeyTable<K, ?>> states = new ArrayList<>();

    private final List<TimerQueue<K>> timers = new ArrayList<>();
    private boolean gathers;
    private Batch<I, K> waiting = new Batch<>();
    private Batch<I, K> running = waiting;
    private int position = OUTSIDE_BATCH;
    private @Nullable K keyOutsideBatch;

    KeyedStep(Run run, Node.ByKey<I, K, O> node) {
        super(run, node, node.input());
        this.factory = node.operator();
        this.selector = node.key();
        this.keys = selector.type().cell();
        this.copier = selector.type().serializer();
    }

    @Override
    void readAhead() {
        gathers = true;
    }

    @Override
    boolean hasTimers() {
        return !timers.isEmpty();
    }

    @Override
    void start(Emitter<O> out) throws Exception {
        operator = factory.open(this, out);
    }

    @Override
    public void emit(RowKind kind, @Nullable I row) {
        run.throwIfFailed();
        K key = keyOf(row);
        if (!gathers) {
            fireDueTimers();
            keyOutsideBatch = key;
            process(kind, row);
            fireDueTimers();
            return;
        }
        if (waiting.size() == Batch.CAPACITY) {
            catchUp();
        }
        waiting.add(kind, row, key);
    }

    @SuppressWarnings("NullAway") // an I is null only where its type is nullable
    private @Nullable K keyOf(@Nullable I row) {
        try {
            // A copy, as the operator may change the row that the key is part of.
            return copier.copy(selector.get(row));
        } catch (Throwable thrown) {
            throw run.fail(this, thrown).onRow(rows, row);
        }
    }

    @Override
    void flush() {
        runBatch();
        super.flush();
    }

    @Override
    void catchUp() {
        runBatch();
        fireDueTimers();
    }

    private void runBatch() {
        if (waiting.size() == 0) {
            return;
        }
        Batch<I, K> batch = waiting;
        running = batch;
        waiting = new Batch<>();
        try {
            states.forEach(state -> state.prefetch(batch));
        } catch (Throwable thrown) {
            throw run.fail(this, thrown);
        }
        for (int i = 0; i < batch.size(); i++) {
            position = i;
            process(batch.kind(i), batch.row(i));
            run.throwIfFailed();
        }
        position = OUTSIDE_BATCH;
    }

    @SuppressWarnings("NullAway") // an I is null only where its type is nullable
    private void process(RowKind kind, @Nullable I row) {
        try {
            operator.process(kind, row);
        } catch (Throwable thrown) {
            Failure failure = run.fail(this, thrown).onRow(rows, row);
            throw keys.javaClass() == Void.class ? failure : failure.forKey(keys, currentKey());
        }
    }

    private void fireDueTimers() {
        for (TimerQueue<K> queue : timers) {
            if (queue.domain == TimeDomain.PROCESSING_TIME && !queue.isEmpty()) {
                queue.fireUpTo(processingTime());
            }
        }
    }

    @Override
    void fireEventTimers() {
        for (TimerQueue<K> queue : timers) {
            if (queue.domain == TimeDomain.EVENT_TIME) {
                queue.fireUpTo(watermark());
            }
        }
    }

    void fire(KeyedTimers.Handler handler, TimeDomain domain, @Nullable K key, long time) {
        long before = rowTime();
        setRowTime(domain == TimeDomain.EVENT_TIME ? time : NO_TIME);
        setCurrentKey(key);
        try {
            handler.onTimer(time);
        } catch (Throwable thrown) {
            throw run.fail(this, thrown).forKey(keys, key).onTimer(time);
        }
        setRowTime(before);
        run.throwIfFailed();
    }

    @Override
    public KeyedTimers timers(String name, TimeDomain domain, KeyedTimers.Handler handler) {
        TimerQueue<K> queue = new TimerQueue<>(this, domain, keys, handler);
        timers.add(queue);
        return queue;
    }

    @Override
    public @Nullable K currentKey() {
        return position == OUTSIDE_BATCH ? keyOutsideBatch : running.key(position);
    }

    @Override
    public void setCurrentKey(@Nullable K key) {
        position = OUTSIDE_BATCH;
        keyOutsideBatch = copier.copy(key);
    }

    @Override
    public <S> KeyedState<S> state(String name, DataType<S> type) {
        return newState();
    }

    @Override
    public <T> KeyedList<T> listState(String name, DataType<T> elements) {
        return new HeapList<>(newState());
    }

    @Override
    public <M, V> KeyedMap<M, V> mapState(String name, DataType<M> mapKeys, DataType<V> values) {
        return new HeapMap<>(newState(), mapKeys.cell());
    }

    private <S> KeyedState<S> newState() {
        KeyTable<K, S> values = new KeyTable<>(keys);
        states.add(values);
        return new KeyedState<>() {
            @Override
            public @Nullable S get() {
                return position == OUTSIDE_BATCH
                        ? values.get(keyOutsideBatch)
                        : values.get(running.key(position), position);
            }

            @Override
            public void set(S value) {
                values.put(currentKey(), value);
            }

            @Override
            public void changed(S value) {}

            @Override
            public void clear() {
                values.remove(currentKey());
            }
        };
    }
}
