package dev.millrace.tests.functions;

import static dev.millrace.tests.Results.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.annotations.AggregateFunction;
import dev.millrace.annotations.Pipeline;
import dev.millrace.annotations.ScalarFunction;
import dev.millrace.annotations.Sql;
import dev.millrace.annotations.TableFunction;
import dev.millrace.function.Collector;
import dev.millrace.pipeline.Flow;
import dev.millrace.pipeline.Table;
import dev.millrace.tests.sensors.Reading;
import dev.millrace.tests.sensors.Reading_;
import dev.millrace.types.Row;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A function gets its types from the type arguments that it gives its ancestors. */
class InheritanceTest {
    abstract static class Series<I, O> {
        abstract O term(I seed, int position);

        void eval(I seed, Collector<O> out) {
            out.collect(term(seed, 1));
            out.collect(term(seed, 2));
        }
    }

    abstract static class WholeSeries<I> extends Series<I, Long> {}

    abstract static class TextSeries extends WholeSeries<String> {}

    @TableFunction
    static class Multiples extends TextSeries {
        @Override
        Long term(String seed, int position) {
            return (long) seed.length() * position;
        }
    }

    interface Doubling<T> {
        default List<T> eval(T value) {
            return List.of(value, value);
        }
    }

    interface DoublingText extends Doubling<String> {}

    @ScalarFunction
    static class Twice implements DoublingText {}

    static class Slot<V> {
        V value;
    }

    abstract static class Latest<V> {
        void accumulate(Slot<V> slot, V value) {
            slot.value = value;
        }

        V getValue(Slot<V> slot) {
            return slot.value;
        }
    }

    abstract static class LatestNumber<N extends Number> extends Latest<N> {}

    @AggregateFunction
    static class LatestTime extends LatestNumber<Long> {}

    @Pipeline(functions = {Multiples.class, Twice.class, LatestTime.class})
    interface Queries {
        @Sql("SELECT twice(id) AS ids, latestTime(n) AS n FROM t, LATERAL TABLE(multiples(id)) AS m(n) GROUP BY id")
        Table<Row> all(Flow<Reading> t);
    }

    @Test
    void aTableFunctionEmitsWhatAnAncestorBound() {
        Flow<Long> terms =
                Reading.three().flatMap(InheritanceTest_Multiples_.of().on(Reading_.id));

        assertThat(terms.type()).hasToString("BIGINT");
        assertThat(terms.toList()).containsExactly(4L, 8L, 1L, 2L, 4L, 8L);
    }

    @Test
    void aDefaultMethodIsBoundThroughItsInterfaces() {
        Flow<List<String>> pairs =
                Reading.three().map(InheritanceTest_Twice_.of().on(Reading_.id));

        assertThat(pairs.type()).hasToString("ARRAY<STRING>");
        assertThat(pairs.toList()).contains(List.of("d", "d"));
    }

    @Test
    void anAccumulatorIsBoundWithItsFunction() {
        Table<Long> latest =
                Reading.three().aggregate(InheritanceTest_LatestTime_.of().on(Reading_.timestamp));

        assertThat(latest.type()).hasToString("BIGINT");
        assertThat(latest.toList()).containsExactly(3L);
    }

    @Test
    void sqlSeesTheSameTypes() {
        Table<Row> all = InheritanceTest_Queries_.of().all(Reading.three());

        assertThat(all.type()).hasToString("ROW<`ids` ARRAY<STRING>, `n` BIGINT>");
        assertThat(rows(all)).containsExactlyInAnyOrder("([d, d], 2)", "([a_bc, a_bc], 8)");
    }
}
