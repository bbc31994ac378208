package dev.millrace.tests.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.JobException;
import dev.millrace.annotations.Pipeline;
import dev.millrace.annotations.Sql;
import dev.millrace.pipeline.Flow;
import dev.millrace.pipeline.Job;
import dev.millrace.pipeline.Sinks;
import dev.millrace.pipeline.Table;
import dev.millrace.spi.Source;
import dev.millrace.types.DataType;
import dev.millrace.types.DataTypes;
import dev.millrace.types.Row;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The engine may read ahead of a keyed step, but no output may show it. */
class ReadAheadTest {
    @Pipeline
    interface Queries {
        @Sql(
                "SELECT n, COUNT(*) FROM (SELECT COUNT(*) AS n FROM t WHERE 1 / (f0 - :early) < 9 GROUP BY f0 % 7) WHERE 1 / (n - :late) < 9 GROUP BY n")
        Table<Row> histogram(Flow<Integer> t, int early, int late);

        @Sql("SELECT COUNT(*) FROM t")
        Table<Long> count(Flow<Integer> t);
    }

    /** The numbers below 200. Each read is logged. */
    @SuppressWarnings("serial")
    private record Numbers(boolean neverWaits, int failAt, List<String> reads) implements Source<Integer> {
        @Override
        public DataType<Integer> type() {
            return DataTypes.INT();
        }

        @Override
        public Reader<Integer> open() {
            int[] next = {0};
            return out -> {
                if (next[0] == failAt) {
                    throw new IOException("broken");
                }
                reads.add("read " + next[0]);
                out.collect(next[0]++);
                return next[0] < 200;
            };
        }
    }

    private final Queries queries = ReadAheadTest_Queries_.of();

    @ParameterizedTest
    @CsvSource({"-1, -1, -1", "100, -1, -1", "-1, 100, -1", "-1, -1, 12", "100, -1, 12", "-1, 90, 12", "70, 100, 12"})
    void rowsAndTheFirstFailureAreTheSame(int source, int early, int late) {
        List<String> rowByRow = outcome(new Numbers(false, source, new ArrayList<>()), early, late);

        assertThat(rowByRow).hasSizeGreaterThan(70);
        assertThat(outcome(new Numbers(true, source, new ArrayList<>()), early, late))
                .isEqualTo(rowByRow);
    }

    private List<String> outcome(Numbers numbers, int early, int late) {
        List<String> log = new ArrayList<>();
        try {
            queries.histogram(Flow.from(numbers), early, late)
                    .to(Sinks.forEach(change -> log.add(change.toString())))
                    .run();
        } catch (JobException e) {
            log.add(e.getMessage());
        }
        return log;
    }

    @Test
    void noRowWaitsForASourceThatMayWait() {
        List<String> log = new ArrayList<>();

        queries.count(Flow.from(new Numbers(false, -1, log)))
                .to(Sinks.forEach(change -> log.add(change.toString())))
                .run();

        assertThat(log).startsWith("read 0", "+I[1]", "read 1");
    }

    @Test
    void twoSinksSeeEachRowInTurn() {
        List<String> log = new ArrayList<>();
        Flow<Integer> numbers = Flow.of(DataTypes.INT(), List.of(7, 8));

        Job.of(
                        numbers.to(Sinks.forEach(n -> log.add("row " + n))),
                        queries.count(numbers).to(Sinks.forEach(change -> log.add(change.toString()))))
                .run();

        assertThat(log).containsExactly("row 7", "+I[1]", "row 8", "-U[1]", "+U[2]");
    }
}
