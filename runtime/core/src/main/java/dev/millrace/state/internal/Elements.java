package dev.millrace.state.internal;

import dev.millrace.spi.KeyedList;
import dev.millrace.state.ListState;
import dev.millrace.types.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** List state, whose elements expire one by one. */
public final class Elements<T> implements ListState<T> {
    private final Declared state;
    private final DataType<T> type;
    private final Lifetime lifetime;
    private final KeyedList<Stamped<T>> store;

    public Elements(Declared state, DataType<T> type) {
        this.state = state;
        this.type = type.notNull();
        this.lifetime = new Lifetime(state.context(), state.name(), state.ttl(), this::sweep);
        this.store = state.context().listState(state.name(), lifetime.stamped(this.type));
    }

    @Override
    public Iterable<T> get() {
        state.requireCall();
        List<T> values = new ArrayList<>();
        List<Stamped<T>> kept = new ArrayList<>();
        boolean changed = false;
        for (Stamped<T> element : store.get()) {
            boolean expired = lifetime.hasExpired(element);
            changed |= expired || lifetime.renew(element);
            if (!expired) {
                kept.add(element);
            }
            if (!expired || lifetime.returnsExpired()) {
                values.add(type.serializer().copy(element.value));
            }
        }
        if (changed) {
            store.set(kept);
        }
        // Unmodifiable, as removing an element from the copy would seem to work.
        return Collections.unmodifiableList(values);
    }

    @Override
    public void add(T value) {
        state.requireCall();
        store.add(stamped(value));
    }

    @Override
    public void addAll(List<? extends T> values) {
        values.forEach(this::add);
    }

    @Override
    public void update(List<? extends T> values) {
        state.requireCall();
        store.set(new ArrayList<>(values.stream().map(this::stamped).toList()));
    }

    private Stamped<T> stamped(T value) {
        return new Stamped<>(state.admit(type, value), lifetime.stamp());
    }

    @Override
    public void clear() {
        update(List.of());
    }

    private long sweep() {
        List<Stamped<T>> elements = store.get();
        if (elements.removeIf(lifetime::hasExpired)) {
            store.set(elements);
        }
        return elements.isEmpty() ? Lifetime.EMPTY : elements.get(0).time;
    }
}
