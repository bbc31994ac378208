package dev.millrace.tests.functions;

import static dev.millrace.tests.Results.changes;
import static dev.millrace.tests.Results.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.annotations.Accumulator;
import dev.millrace.annotations.AggregateFunction;
import dev.millrace.annotations.TableAggregateFunction;
import dev.millrace.function.Collector;
import dev.millrace.function.RetractableCollector;
import dev.millrace.pipeline.Column;
import dev.millrace.pipeline.DoubleColumn;
import dev.millrace.pipeline.Flow;
import dev.millrace.pipeline.Table;
import dev.millrace.spi.call.Aggregator;
import dev.millrace.state.ListView;
import dev.millrace.state.MapView;
import dev.millrace.tests.sensors.AvgTemp_;
import dev.millrace.tests.sensors.Reading;
import dev.millrace.tests.sensors.Reading_;
import dev.millrace.types.DataTypes;
import dev.millrace.types.Keyed;
import dev.millrace.types.Serializer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AggregateFunctionTest {
    @TableAggregateFunction
    static class Top2 {
        record Ranked(double temp, int rank) {}

        @Accumulator
        static class Best {
            TreeSet<Double> seen = new TreeSet<>(Comparator.reverseOrder());
        }

        void accumulate(Best best, double t) {
            best.seen.add(t);
        }

        void retract(Best best, double t) {
            best.seen.remove(t);
        }

        void emitValue(Best best, Collector<Ranked> out) {
            int rank = 0;
            for (double t : best.seen.stream().limit(2).toList()) {
                out.collect(new Ranked(t, ++rank));
            }
        }
    }

    @TableAggregateFunction
    static class Top2Changes {
        static class Sent {
            List<Double> best = new ArrayList<>();
            Set<Double> sent = new LinkedHashSet<>();
        }

        void accumulate(Sent state, double t) {
            state.best = Stream.concat(state.best.stream(), Stream.of(t))
                    .sorted(Comparator.reverseOrder())
                    .limit(2)
                    .toList();
        }

        void emitUpdateWithRetract(Sent state, RetractableCollector<Double> out) {
            state.sent.stream().filter(t -> !state.best.contains(t)).forEach(out::retract);
            state.best.stream().filter(t -> !state.sent.contains(t)).forEach(out::collect);
            state.sent = new LinkedHashSet<>(state.best);
        }
    }

    @AggregateFunction
    static class Tally {
        static class Counts {
            MapView<String, Integer> byWord = new MapView<>();
            ListView<String> order = new ListView<>();
        }

        void accumulate(Counts counts, String... words) {
            for (String word : words) {
                counts.byWord.put(word, counts.byWord.contains(word) ? counts.byWord.get(word) + 1 : 1);
                counts.order.add(word);
            }
        }

        Map<String, Integer> getValue(Counts counts) {
            return counts.byWord.getMap();
        }
    }

    @AggregateFunction
    static class Rows {
        long[] createAccumulator() {
            return new long[1];
        }

        void accumulate(long[] count) {
            count[0]++;
        }

        long getValue(long[] count) {
            return count[0];
        }
    }

    private static Flow<Reading> temperatures(double... values) {
        return Reading.flow(
                Arrays.stream(values).mapToObj(t -> new Reading("s", 0, t)).toArray(Reading[]::new));
    }

    @Test
    void emitValueReplacesAllTheRowsOfItsGroup() {
        assertThat(changes(temperatures(4, 9)
                        .keyBy(Reading_.id)
                        .flatAggregate(AggregateFunctionTest_Top2_.of().on(Reading_.temperature))))
                .containsExactly("+I(s, (4.0, 1))", "-D(s, (4.0, 1))", "+I(s, (9.0, 1))", "+I(s, (4.0, 2))");
    }

    @Test
    void emitUpdateWithRetractGivesOnlyWhatChanged() {
        assertThat(changes(temperatures(4, 9, 6)
                        .keyBy(Reading_.id)
                        .flatAggregate(AggregateFunctionTest_Top2Changes_.of().on(Reading_.temperature))))
                .containsExactly("+I(s, 4.0)", "+I(s, 9.0)", "-D(s, 4.0)", "+I(s, 6.0)");
    }

    @Test
    void functionsWithRetractRunOverATable() {
        Table<Keyed<String, Double>> means =
                Reading.three().keyBy(Reading_.id).aggregate(AvgTemp_.of().on(Reading_.temperature));
        DoubleColumn<Keyed<String, Double>, Double> mean =
                Column.of((Keyed<String, Double> row) -> row.value(), DataTypes.DOUBLE());

        assertThat(means.aggregate(AvgTemp_.of().on(mean)).toList()).containsExactly(27.5);
        assertThat(rows(means.keyBy(Column.of(row -> "all", DataTypes.STRING()))
                        .flatAggregate(AggregateFunctionTest_Top2_.of().on(mean))))
                .containsExactly("(all, (40.0, 1))", "(all, (15.0, 2))");
    }

    @Test
    void aResultIsNotChangedByLaterRows() {
        assertThat(changes(Reading.three()
                        .aggregate(AggregateFunctionTest_Tally_.of().on(Reading_.id, Reading_.id))))
                .startsWith("+I{a_bc=2}", "-U{a_bc=2}");
    }

    @Test
    void aFunctionMayTakeNoArguments() {
        assertThat(rows(Reading.three()
                        .keyBy(Reading_.id)
                        .aggregate(AggregateFunctionTest_Rows_.of().on())))
                .containsExactly("(d, 1)", "(a_bc, 2)");
    }

    @Test
    void mergeAddsAccumulators() {
        assertThat(mergedMean(AvgTemp_.of().on(Reading_.temperature).opener().open(null)))
                .isEqualTo(3.0);
    }

    private static <A> Double mergedMean(Aggregator<Reading, A, Double> function) {
        A first = function.createAccumulator();
        A second = function.createAccumulator();
        function.accumulate(first, new Reading("s", 0, 1));
        function.accumulate(second, new Reading("s", 0, 3));
        function.accumulate(second, new Reading("s", 0, 5));
        Serializer<A> serializer = function.accumulatorType().serializer();
        function.merge(first, List.of(serializer.fromBytes(serializer.toBytes(second))));
        return function.getValue(first);
    }
}
