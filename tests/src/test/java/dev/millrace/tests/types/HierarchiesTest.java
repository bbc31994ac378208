package dev.millrace.tests.types;

import static dev.millrace.tests.types.Serializers.roundTrip;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.annotations.Pipeline;
import dev.millrace.annotations.ScalarFunction;
import dev.millrace.annotations.Sql;
import dev.millrace.annotations.Structured;
import dev.millrace.pipeline.Flow;
import dev.millrace.types.Row;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Sealed and recursive types. */
class HierarchiesTest {
    @Structured
    sealed interface Term {}

    record Constant(int value) implements Term {}

    @Structured
    record Sum(Term left, Term right) implements Term {}

    sealed interface Unary extends Term {}

    record Negation(Term operand) implements Unary {}

    enum Symbol implements Unary {
        PI,
        E {
            @Override
            public String toString() {
                return "e";
            }
        }
    }

    sealed interface Outcome<T> {}

    record Success<V>(V value) implements Outcome<V> {}

    record Refusal<V>(String why) implements Outcome<V> {}

    @Structured
    record Reply(Outcome<List<Integer>> outcome) {}

    @Structured
    static class Link {
        int value;
        Link next;
    }

    @ScalarFunction
    static class Evaluate {
        int eval(Term term) {
            return term instanceof Sum sum ? eval(sum.left()) + eval(sum.right()) : ((Constant) term).value();
        }
    }

    @Pipeline(functions = Evaluate.class)
    interface Queries {
        @Sql("SELECT evaluate(right), t.left.Constant.value, left FROM t")
        Flow<Row> parts(Flow<Sum> t);
    }

    record Stop(String name) {}

    @Structured
    record Route(Stop from, Stop to, Route onward) {}

    @Test
    void aSealedTypeIsARowOfItsAlternatives() throws Exception {
        Term term = new Sum(new Negation(Symbol.E), new Sum(new Constant(1), null));

        assertThat(HierarchiesTest_Term_.TYPE)
                .hasToString(
                        "ROW<`Constant` ROW<`value` INT NOT NULL>, `Negation` ROW<`operand` RECURSIVE('Term')>, `Sum` ROW<`left` RECURSIVE('Term'), `right` RECURSIVE('Term')>, `Symbol` STRING>");
        assertThat(roundTrip(HierarchiesTest_Term_.TYPE, term)).isEqualTo(term);
        assertThat(roundTrip(HierarchiesTest_Sum_.TYPE, (Sum) term)).isEqualTo(term);
        assertThat(HierarchiesTest_Term_.Constant.get(new Constant(2))).isEqualTo(new Constant(2));
    }

    @Test
    void alternativesGetTheTypeArgumentsOfTheirParent() throws Exception {
        assertThat(HierarchiesTest_Reply_.TYPE)
                .hasToString("ROW<`outcome` ROW<`Refusal` ROW<`why` STRING>, `Success` ROW<`value` ARRAY<INT>>>>");
        roundTrip(HierarchiesTest_Reply_.TYPE, new Reply(new Success<>(new ArrayList<>(List.of(1)))));
    }

    @Test
    void aCycleIsRefused() throws Exception {
        Link first = new Link();
        first.next = new Link();
        assertThat(roundTrip(HierarchiesTest_Link_.TYPE, first).next).isNotSameAs(first.next);

        first.next.next = first;
        assertThatThrownBy(() -> HierarchiesTest_Link_.TYPE.serializer().toBytes(first))
                .hasMessageContaining("Link contains itself");
    }

    @Test
    void sqlPassesThemOnAndLooksIntoThem() {
        Flow<Sum> sums = Flow.of(
                HierarchiesTest_Sum_.TYPE,
                List.of(new Sum(new Constant(4), new Sum(new Constant(1), new Constant(2)))));

        assertThat(HierarchiesTest_Queries_.of().parts(sums).toList()).containsExactly(Row.of(3, 4, new Constant(4)));
    }

    @Test
    void aClassThatIsMetTwiceIsNotACycle() throws Exception {
        Stop depot = new Stop("depot");
        Route route = new Route(depot, depot, new Route(depot, new Stop("quay"), null));

        assertThat(HierarchiesTest_Route_.TYPE)
                .hasToString("ROW<`from` ROW<`name` STRING>, `to` ROW<`name` STRING>, `onward` RECURSIVE('Route')>");
        assertThat(roundTrip(HierarchiesTest_Route_.TYPE, route)).isEqualTo(route);
    }
}
