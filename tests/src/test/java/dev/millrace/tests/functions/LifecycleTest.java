package dev.millrace.tests.functions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.JobException;
import dev.millrace.annotations.AggregateFunction;
import dev.millrace.annotations.Pipeline;
import dev.millrace.annotations.Sql;
import dev.millrace.annotations.TableFunction;
import dev.millrace.function.Collector;
import dev.millrace.function.Counter;
import dev.millrace.function.FunctionContext;
import dev.millrace.pipeline.Flow;
import dev.millrace.pipeline.Sinks;
import dev.millrace.pipeline.Table;
import dev.millrace.spi.JobResult;
import dev.millrace.tests.sensors.Reading;
import dev.millrace.tests.sensors.Reading_;
import dev.millrace.types.Row;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LifecycleTest {
    @TableFunction
    static class Repeat {
        private final List<String> log;
        private int times;
        private Counter emitted;

        Repeat(List<String> log) {
            this.log = log;
        }

        void open(FunctionContext context) {
            log.add("open repeat");
            times = Integer.parseInt(context.parameter("times", "1"));
            emitted = context.counter("emitted");
        }

        void eval(Collector<String> out, String... texts) {
            for (int i = 0; i < times; i++) {
                emitted.increment();
                out.collect(String.join("+", texts));
            }
        }

        void close() {
            log.add("close repeat");
        }
    }

    @AggregateFunction
    record Fragile(List<String> log) {
        void open() {
            log.add("open fragile");
        }

        List<String> createAccumulator() {
            return new ArrayList<>();
        }

        void accumulate(List<String> seen, String text) throws IOException {
            if (seen.contains(text)) {
                throw new IOException("seen twice");
            }
            seen.add(text);
        }

        int getValue(List<String> seen) {
            return seen.size();
        }

        void close() {
            log.add("close fragile");
        }
    }

    @Pipeline(functions = {Repeat.class, Fragile.class})
    interface Queries {
        @Sql("SELECT id, fragile(text) FROM t, LATERAL TABLE(repeat(id, 'x')) AS r(text) GROUP BY id")
        Table<Row> fail(Flow<Reading> t);
    }

    private final List<String> log = new ArrayList<>();

    @Test
    void openSeesTheParametersAndCountersOfTheJob() {
        List<String> rows = new ArrayList<>();

        JobResult result = Reading.three()
                .flatMap(LifecycleTest_Repeat_.of(log).on(Reading_.id))
                .to(Sinks.<String>forEach(rows::add))
                .withParameter("times", "2")
                .run();

        assertThat(rows).containsExactly("a_bc", "a_bc", "d", "d", "a_bc", "a_bc");
        assertThat(result.counters()).isEqualTo(Map.of("emitted", 6L));
        assertThat(log).containsExactly("open repeat", "close repeat");
    }

    @Test
    void aFailureNamesTheFunctionTheKeyAndTheCauseAndClosesAll() {
        Table<Row> table = LifecycleTest_Queries_.of(LifecycleTest_Repeat_.of(log), LifecycleTest_Fragile_.of(log))
                .fail(Reading.three());

        assertThatThrownBy(table::toList)
                .isInstanceOf(JobException.class)
                .hasMessageContainingAll("Function fragile (Fragile.accumulate) failed", "for key a_bc", "seen twice")
                .hasCauseInstanceOf(IOException.class);
        assertThat(log).containsExactlyInAnyOrder("open repeat", "open fragile", "close repeat", "close fragile");
    }
}
