package dev.millrace.pipeline.internal;

import dev.millrace.function.Combiner;
import dev.millrace.spi.Emitter;
import dev.millrace.spi.Operator;
import dev.millrace.spi.call.BatchMapper;
import dev.millrace.types.DataType;
import dev.millrace.types.RowKind;
import dev.millrace.types.Serializer;
import java.util.ArrayList;
import java.util.List;

/** Gathers rows for a vectorized function, and emits them with their results in the order in which they came. */
public final class BatchOperator<T, R, O> implements Operator<T> {
    private final BatchMapper<? super T, R> function;
    private final Serializer<T> copier;
    private final Combiner<? super T, ? super R, O> combiner;
    private final Emitter<O> out;
    private List<RowKind> kinds = new ArrayList<>();
    private List<T> rows = new ArrayList<>();

    public BatchOperator(
            BatchMapper<? super T, R> function,
            DataType<T> input,
            Combiner<? super T, ? super R, O> combiner,
            Emitter<O> out) {
        this.function = function;
        this.copier = input.serializer();
        this.combiner = combiner;
        this.out = out;
    }

    @Override
    public void process(RowKind kind, T row) throws Exception {
        kinds.add(kind);
        rows.add(row);
        if (rows.size() == function.batchSize()) {
            flush();
        }
    }

    @Override
    @SuppressWarnings("NullAway") // an R is null only where the type of the call is nullable
    public void flush() throws Exception {
        List<RowKind> batchKinds = kinds;
        List<T> batch = rows;
        kinds = new ArrayList<>();
        rows = new ArrayList<>();
        List<R> results = function.mapAll(batch.stream().map(copier::copy).toList());
        for (int i = 0; i < batch.size(); i++) {
            out.emit(batchKinds.get(i), combiner.combine(batch.get(i), results.get(i)));
        }
    }

    @Override
    public boolean gathersRows() {
        return true;
    }
}
