package dev.millrace.tests.types;

import static dev.millrace.tests.types.Serializers.roundTrip;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.annotations.Structured;
import dev.millrace.types.LogicalType;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What type arguments and their bounds leave of a sealed type. */
@SuppressWarnings({"ArrayRecordComponent", "UnusedTypeParameter"})
class TypeArgumentsTest {
    sealed interface Expr<T> {}

    record Any<T>(String name) implements Expr<T> {}

    record Int(int value) implements Expr<Integer> {}

    record Num<T extends Number>(String digits) implements Expr<T> {}

    record Least<T extends Comparable<? super T>>(String of) implements Expr<T> {}

    record Many<T>(T[] values) implements Expr<T[]> {}

    record Entry<K, V>(K key, V value) implements Expr<Map<K, V>> {}

    record Loop<T>(T value) implements Expr<Map<T, T>> {}

    @Structured
    record Exprs(
            Expr<Integer> integer,
            Expr<LocalDate> date,
            Expr<String[]> strings,
            Expr<int[]> ints,
            Expr<Map<String, Long>> map,
            Expr<? extends String> text) {}

    sealed interface Literal<T> {}

    record Whole(long value) implements Literal<Long> {}

    record Text(String value) implements Literal<String> {}

    record Ranked<T extends Comparable<T>>(T value) {}

    @Structured
    record Wildcards(Literal<? extends Number> number, Ranked<? extends String> ranked) {}

    private static List<String> names(LogicalType row) {
        return row.fields().stream().map(LogicalType.Field::name).toList();
    }

    @Test
    void aClassThatCannotBeTheTypeIsLeftOut() throws Exception {
        assertThat(TypeArgumentsTest_Exprs_.TYPE.logicalType().children())
                .map(each -> String.join(" ", names(each)))
                .containsExactly("Any Int Least Num", "Any Least", "Any Many", "Any", "Any Entry", "Any Least");
        roundTrip(
                TypeArgumentsTest_Exprs_.TYPE,
                new Exprs(
                        new Int(1),
                        new Least<>("d"),
                        new Many<>(new String[] {"a"}),
                        new Any<>("x"),
                        new Entry<>("k", 2L),
                        new Any<String>("y")));
    }

    @Test
    void aWildcardKeepsTheClassesWithinItsBound() throws Exception {
        assertThat(names(TypeArgumentsTest_Wildcards_.TYPE
                        .logicalType()
                        .children()
                        .get(0)))
                .containsExactly("Whole");
        roundTrip(TypeArgumentsTest_Wildcards_.TYPE, new Wildcards(new Whole(1), new Ranked<>("a")));
    }
}
