package dev.millrace.spi.call;

import dev.millrace.function.Mapper;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The mapper of a vectorized function, which a step gives many rows at a time.
 *
 * @param skips whether a row has NULL for a parameter that cannot take it
 * @param eval calls the function for some rows, and gives the result for each of their positions
 */
public record BatchMapper<T, R>(int batchSize, Predicate<T> skips, Function<List<T>, IntFunction<R>> eval)
        implements Mapper<T, R> {
    /** The result for each row, in order. */
    public List<@Nullable R> mapAll(List<? extends T> rows) {
        boolean[] skipped = new boolean[rows.size()];
        List<T> passed = new ArrayList<>(rows.size());
        for (int i = 0; i < skipped.length; i++) {
            skipped[i] = skips.test(rows.get(i));
            if (!skipped[i]) {
                passed.add(rows.get(i));
            }
        }
        List<@Nullable R> results = new ArrayList<>(Collections.nCopies(rows.size(), null));
        if (!passed.isEmpty()) {
            IntFunction<R> computed = eval.apply(passed);
            for (int i = 0, next = 0; i < skipped.length; i++) {
                results.set(i, skipped[i] ? null : computed.apply(next++));
            }
        }
        return results;
    }

    @Override
    public @Nullable R map(T row) {
        return mapAll(Collections.singletonList(row)).get(0);
    }
}
