package dev.millrace.tests.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.annotations.ProcessFunction;
import dev.millrace.annotations.SideOutput;
import dev.millrace.function.Collector;
import dev.millrace.pipeline.Column;
import dev.millrace.pipeline.Flow;
import dev.millrace.pipeline.Job;
import dev.millrace.pipeline.Sinks;
import dev.millrace.types.DataTypes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class SideOutputTest {
    @ProcessFunction
    static class Sort {
        @SideOutput
        Collector<List<Integer>> odd;

        @SideOutput
        Collector<String> instantiator;

        private final List<Integer> sofar = new ArrayList<>();

        void processElement(int n, Collector<Integer> out) {
            if (n % 2 == 0) {
                out.collect(n);
            } else {
                sofar.add(n);
                odd.collect(sofar);
            }
            instantiator.collect("n" + n);
        }
    }

    @ProcessFunction
    static class Other {
        @SideOutput
        Collector<List<Integer>> odd;

        void processElement(Object row) {}
    }

    private final Flow<Integer> numbers = Flow.of(DataTypes.INT(), Arrays.asList(1, 2, null, 3));
    private final Flow<Integer> even =
            numbers.process(SideOutputTest_Sort_.of()).named("sorter");

    @Test
    void eachConsumerGetsItsOwnCopyInTheOrderOfEmission() {
        List<Object> seen = new ArrayList<>();

        Job.of(
                        even.to(Sinks.forEach(seen::add)),
                        even.sideOutput(SideOutputTest_Sort_.odd).to(Sinks.<List<Integer>>forEach(List::clear)),
                        even.sideOutput(SideOutputTest_Sort_.odd).to(Sinks.forEach(seen::add)))
                .run();

        assertThat(seen).containsExactly(List.of(1), 2, List.of(1, 3));
    }

    @Test
    void aSideOutputMayBeReadAloneAndAFunctionWithoutStateMayHaveAKey() {
        Flow<Integer> keyed =
                numbers.keyBy(Column.of((Integer n) -> 0, DataTypes.INT())).process(SideOutputTest_Sort_.of());

        assertThat(keyed.sideOutput(SideOutputTest_Sort_.instantiator_).toList())
                .containsExactly("n1", "n2", "n3");
    }

    @Test
    void anotherFunctionsTagIsRefusedAtOnce() {
        assertThatThrownBy(() -> even.sideOutput(SideOutputTest_Other_.odd))
                .hasMessageContainingAll("Step sorter has no side output", "Other.odd", "Sort.odd");
    }

    @Test
    void aFunctionIsNotRunTwiceUnderTwoNames() {
        Job side = even.sideOutput(SideOutputTest_Sort_.odd).to(Sinks.print());

        assertThatThrownBy(() -> Job.of(even.named("other").to(Sinks.print()), side))
                .hasMessageContaining("would run twice, as other and as sorter");
    }
}
