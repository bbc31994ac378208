package dev.millrace.embedded;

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
    private @Nullable K currentKey;

    KeyedStep(Run run, Node.ByKey<I, K, O> node) {
        super(run, node, node.input());
        this.factory = node.operator();
        this.selector = node.key();
        this.keys = selector.type().cell();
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
            currentKey = keys.copy(selector.get(row));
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

    private final class HeapState<S> implements KeyedState<S> {
        private final Map<@Nullable Object, S> values = new HashMap<>();

        /** The last value that was found, and for which key. Setting it again then needs no second look-up. */
        private @Nullable S found;

        private @Nullable K foundFor;

        @Override
        public @Nullable S get() {
            foundFor = currentKey;
            found = values.get(keys.key(currentKey));
            return found;
        }

        @Override
        @SuppressWarnings("ReferenceEquality")
        public void set(S value) {
            if (value != found || currentKey != foundFor) {
                found = null;
                values.put(keys.key(currentKey), value);
            }
        }

        @Override
        public void clear() {
            found = null;
            values.remove(keys.key(currentKey));
        }
    }
}
