package dev.millrace.embedded;

import dev.millrace.types.Serializer;

import dev.millrace.spi.Emitter;
import dev.millrace.spi.KeySelector;
import dev.millrace.spi.KeyedContext;
import dev.millrace.spi.KeyedState;
import dev.millrace.spi.Node;
import dev.millrace.spi.Operator;
import dev.millrace.spi.codec.Cell;
import dev.millrace.types.DataType;
import dev.millrace.types.RowKind;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs an operator on keyed rows, and keeps its state on the heap. */
final class KeyedStep<I, K, O> extends OperatorStep<I, O> implements KeyedContext<K> {
    private final Operator.Factory<KeyedContext<K>, I, O> factory;
    private final KeySelector<I, K> selector;
    private final Cell<K> keys;
private final Serializer<K> copier;
private final boolean hasKeyEquality;
    private @Nullable K currentKey;

    KeyedStep(Run run, Node.ByKey<I, K, O> node) {
        super(run, node, node.input());
        this.factory = node.operator();
        this.selector = node.key();
        this.keys = selector.type().cell();
this.copier = selector.type().serializer();
this.hasKeyEquality = keys.codec().hasKeyEquality();
    }

    @Override
    void start(Emitter<O> out) throws Exception {
        operator = factory.open(this, out);
    }

    @Override
    @SuppressWarnings("NullAway") // an I is null only where its type is nullable
    public void emit(RowKind kind, @Nullable I row) {
        run.throwIfFailed();
        boolean hasKey = false;
        try {
            // A copy, as the operator may change the row that the key is part of.
            currentKey = copier.copy(selector.get(row));
            hasKey = keys.javaClass() != Void.class;
            operator.process(kind, row);
        } catch (Throwable thrown) {
            Failure failure = run.fail(this, thrown).onRow(rows, row);
            throw hasKey ? failure.forKey(keys, currentKey) : failure;
        }
    }

    @Override
    public @Nullable K currentKey() {
        return currentKey;
    }

    @Override
    public void setCurrentKey(@Nullable K key) {
        currentKey = keys.copy(key);
    }

    @Override
    public <S> KeyedState<S> state(String name, DataType<S> type) {
        return new HeapState<>();
    }

    private @Nullable Object mapKey() { return hasKeyEquality ? currentKey : keys.key(currentKey); }

private final class HeapState<S> implements KeyedState<S> {
        private final Map<@Nullable Object, S> values = new HashMap<>();

@Override public @Nullable S get() { return values.get(mapKey()); }

@Override public void set(S value) { values.put(mapKey(), value); }

@Override public void changed(S value) {}

@Override public void clear() { values.remove(mapKey()); }
    }
}
