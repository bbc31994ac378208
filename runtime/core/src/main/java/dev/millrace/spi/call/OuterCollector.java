package dev.millrace.spi.call;

import dev.millrace.function.Collector;
import org.jspecify.annotations.Nullable;

/** Passes on the rows of one call of a table function, or one null if there were none. */
public final class OuterCollector<T> implements Collector<T> {
    private final Collector<@Nullable T> out;
    private boolean empty = true;

    public OuterCollector(Collector<@Nullable T> out) {
        this.out = out;
    }

    @Override
    public void collect(T row) {
        empty = false;
        out.collect(row);
    }

    /** The call has returned. */
    @SuppressWarnings("NullAway") // which does not read the nullness of type arguments
    public void finish() {
        if (empty) {
            out.collect(null);
        }
    }
}
