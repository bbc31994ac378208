package dev.millrace.tests.functions;

import static dev.millrace.tests.Results.changes;
import static dev.millrace.tests.Results.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.JobException;
import dev.millrace.annotations.AggregateFunction;
import dev.millrace.annotations.Pipeline;
import dev.millrace.annotations.Sql;
import dev.millrace.annotations.TableAggregateFunction;
import dev.millrace.function.Collector;
import dev.millrace.function.RetractableCollector;
import dev.millrace.pipeline.Column;
import dev.millrace.pipeline.Flow;
import dev.millrace.pipeline.Table;
import dev.millrace.spi.call.Aggregator;
import dev.millrace.state.ListView;
import dev.millrace.state.MapView;
import dev.millrace.tests.sensors.AvgTemp_;
import dev.millrace.tests.sensors.Reading;
import dev.millrace.tests.sensors.Reading_;
import dev.millrace.types.Row;
import dev.millrace.types.Serializer;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** How an accumulator is created, and what it keeps from one call to the next. */
class AccumulatorTest {
    @AggregateFunction
    static class Hottest {
        record High(double degrees) {}

        static final class Moment {
            private final long second;

            Moment(long second) {
                this.second = second;
            }

            long getSecond() {
                return second;
            }
        }

        static class Records {
            MapView<String, High> bySensor = new MapView<>();
            ListView<Moment> broken = new ListView<>();
        }

        void accumulate(Records records, Reading reading) {
            High best = records.bySensor.get(reading.id());
            if (best == null || best.degrees() < reading.temperature()) {
                records.bySensor.put(reading.id(), new High(reading.temperature()));
                records.broken.add(new Moment(reading.timestamp()));
            }
        }

        String getValue(Records records) {
            return records.bySensor.get("a_bc").degrees() + " "
                    + records.broken.getList().stream().map(Moment::getSecond).toList();
        }
    }

    static class Lead {
        double best;
        Double announced;
        int calls;
    }

    abstract static class Leading {
        void accumulate(Lead lead, double value) {
            lead.best = Math.max(lead.best, value);
        }
    }

    @TableAggregateFunction
    static class Leader extends Leading {
        void emitUpdateWithRetract(Lead lead, RetractableCollector<Double> out) {
            if (lead.announced != null) {
                out.retract(lead.announced);
            }
            out.collect(lead.best);
            lead.announced = lead.best;
        }
    }

    @TableAggregateFunction
    static class Emissions extends Leading {
        void emitValue(Lead lead, Collector<Integer> out) {
            out.collect(++lead.calls);
        }
    }

    @AggregateFunction
    static class Readouts extends Leading {
        int getValue(Lead lead) {
            return ++lead.calls;
        }
    }

    @AggregateFunction
    static class Unborn extends Leading {
        Lead createAccumulator() {
            return null;
        }

        double getValue(Lead lead) {
            return lead.best;
        }
    }

    @TableAggregateFunction
    static class UnbornRows extends Leading {
        Lead createAccumulator() {
            return null;
        }

        void emitValue(Lead lead, Collector<Double> out) {
            out.collect(lead.best);
        }
    }

    @Pipeline(functions = Unborn.class)
    interface Queries {
        @Sql("SELECT id, unborn(temperature) FROM t GROUP BY id")
        Table<Row> unborn(Flow<Reading> t);
    }

    private final Flow<Reading> rising =
            Reading.flow(new Reading("s", 1, 3), new Reading("s", 2, 7), new Reading("s", 3, 11));

    @Test
    void viewsHoldRecordsAndClassesThatOnlyAConstructorBuilds() {
        var hottest = AccumulatorTest_Hottest_.of().on(Column.of((Reading row) -> row, Reading_.TYPE));

        assertThat(Reading.three().aggregate(hottest).toList()).containsExactly("20.0 [1, 2, 3]");
        assertThat(valuesWithRestores(hottest.opener().open(null), Reading.three()))
                .containsExactly("10.0 [1]", "10.0 [1, 2]", "20.0 [1, 2, 3]");
    }

    @Test
    void readingAValueDoesNotResetTheAccumulator() {
        var mean = AvgTemp_.of().on(Reading_.temperature);

        assertThat(changes(rising.aggregate(mean))).containsExactly("+I3.0", "-U3.0", "+U5.0", "-U5.0", "+U7.0");
        assertThat(valuesWithRestores(mean.opener().open(null), rising)).containsExactly(3.0, 5.0, 7.0);
    }

    @Test
    void aChangeThatIsMadeWhileEmittingIsKept() {
        assertThat(rows(rising.keyBy(Reading_.id)
                        .flatAggregate(AccumulatorTest_Leader_.of().on(Reading_.temperature))))
                .containsExactly("(s, 11.0)");
        assertThat(rows(rising.keyBy(Reading_.id)
                        .flatAggregate(AccumulatorTest_Emissions_.of().on(Reading_.temperature))))
                .containsExactly("(s, 3)");
        assertThat(rows(rising.keyBy(Reading_.id)
                        .aggregate(AccumulatorTest_Readouts_.of().on(Reading_.temperature))))
                .containsExactly("(s, 3)");
    }

    @Test
    void aNullAccumulatorNamesItsFunction() {
        var unborn = AccumulatorTest_Unborn_.of().on(Reading_.temperature);
        for (Table<?> table : List.of(
                rising.keyBy(Reading_.id).aggregate(unborn),
                Reading.flow().aggregate(unborn),
                AccumulatorTest_Queries_.of().unborn(rising))) {
            assertThatThrownBy(table::toList)
                    .isInstanceOf(JobException.class)
                    .hasMessageContainingAll("unborn (Unborn.createAccumulator)", "returned null");
        }
        assertThatThrownBy(rising.keyBy(Reading_.id)
                        .flatAggregate(AccumulatorTest_UnbornRows_.of().on(Reading_.temperature))::toList)
                .isInstanceOf(JobException.class)
                .hasMessageContainingAll("unbornRows (UnbornRows.createAccumulator)", "returned null");
    }

    /** The value after each row, with the accumulator read back from its bytes in between. */
    private static <A, R> List<R> valuesWithRestores(Aggregator<Reading, A, R> function, Flow<Reading> input) {
        Serializer<A> serializer = function.accumulatorType().serializer();
        List<R> values = new ArrayList<>();
        A accumulator = function.createAccumulator();
        for (Reading reading : input.toList()) {
            function.accumulate(accumulator, reading);
            accumulator = serializer.fromBytes(serializer.toBytes(accumulator));
            values.add(function.getValue(accumulator));
        }
        return values;
    }
}
