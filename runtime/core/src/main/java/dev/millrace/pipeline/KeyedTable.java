package dev.millrace.pipeline;

import dev.millrace.pipeline.internal.GroupAggregate;
import dev.millrace.pipeline.internal.GroupTableAggregate;
import dev.millrace.spi.KeySelector;
import dev.millrace.spi.Node;
import dev.millrace.spi.call.AggregateCall;
import dev.millrace.spi.call.TableAggregateCall;
import dev.millrace.types.Keyed;
import java.util.Objects;

/** A {@link Table} whose rows are grouped by a key. Rows leave their groups again, so functions need {@code retract}. */
public final class KeyedTable<K, T> {
    private final Node<T> input;
    private final KeySelector<? super T, K> key;

    KeyedTable(Node<T> input, KeySelector<? super T, K> key) {
        this.input = input;
        this.key = Objects.requireNonNull(key, "key");
    }

    /** One row for each key that has rows, which is updated whenever its value changes. */
    public <R> Table<Keyed<K, R>> aggregate(AggregateCall.Retractable<? super T, R> call) {
        return new Table<>(GroupAggregate.byKey(input, key, call));
    }

    /** The rows that a table aggregate function gives for each key that has rows. */
    public <R> Table<Keyed<K, R>> flatAggregate(TableAggregateCall.Retractable<? super T, R> call) {
        return new Table<>(GroupTableAggregate.byKey(input, key, call, true));
    }
}
