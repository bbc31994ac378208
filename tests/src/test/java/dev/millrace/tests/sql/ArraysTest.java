package dev.millrace.tests.sql;

import static dev.millrace.tests.Results.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.JobException;
import dev.millrace.annotations.Pipeline;
import dev.millrace.annotations.ScalarFunction;
import dev.millrace.annotations.Sql;
import dev.millrace.annotations.Structured;
import dev.millrace.pipeline.Flow;
import dev.millrace.types.Row;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** An ARRAY goes between lists and Java arrays, as parameters and results need it. */
@SuppressWarnings("ArrayRecordComponent")
class ArraysTest {
    @Structured
    record Listed(List<Integer> counts, Set<String> names, List<List<String>> groups) {}

    @Structured
    record Packed(int[] counts, String[] names, List<String>[] groups) {}

    @ScalarFunction
    static class Largest {
        int eval(int[] values) {
            Arrays.sort(values);
            return values[values.length - 1];
        }
    }

    @ScalarFunction
    static class Form {
        String eval(Collection<String> values) {
            return "collection " + values;
        }

        String eval(String[] values) {
            return "array " + Arrays.toString(values);
        }
    }

    @ScalarFunction
    static class Extend {
        List<Integer> eval(List<Integer> values) {
            values.add(0);
            return values;
        }
    }

    @Pipeline(functions = {Largest.class, Form.class, Extend.class})
    interface Queries {
        @Sql("SELECT * FROM t")
        Flow<Packed> pack(Flow<Listed> t);

        @Sql("SELECT largest(counts), counts, form(names) FROM t")
        Flow<Row> fromLists(Flow<Listed> t);

        @Sql("SELECT `extend`(counts), counts, form(names) FROM t")
        Flow<Row> fromArrays(Flow<Packed> t);

        @Sql("SELECT names FROM t")
        Flow<List<String>> names(Flow<Packed> t);
    }

    private final Queries queries = ArraysTest_Queries_.of();
    private final Flow<Listed> listed =
            Flow.of(ArraysTest_Listed_.TYPE, List.of(new Listed(List.of(8, 3), Set.of("a"), List.of(List.of("b")))));

    @Test
    void aColumnBecomesTheArrayOrTheListOfAResult() {
        Packed packed = queries.pack(listed).toList().get(0);

        assertThat(packed.counts()).containsExactly(8, 3);
        assertThat(packed.names()).containsExactly("a");
        assertThat(packed.groups()).singleElement().isEqualTo(List.of("b"));
        assertThat(queries.names(queries.pack(listed)).toList()).containsExactly(List.of("a"));
    }

    @Test
    void anArgumentIsConvertedOnlyWhereNoOverloadTakesItAsItIs() {
        assertThat(rows(queries.fromLists(listed))).containsExactly("(8, [8, 3], collection [a])");
        assertThat(rows(queries.fromArrays(queries.pack(listed)))).containsExactly("([8, 3, 0], [8, 3], array [a])");
    }

    @Test
    void nullStaysNullButDoesNotFitAnArrayOfPrimitives() {
        Flow<Listed> absent = Flow.of(listed.type(), List.of(new Listed(null, null, null)));
        Flow<Listed> gap = Flow.of(listed.type(), List.of(new Listed(Arrays.asList(1, null), null, null)));

        assertThat(rows(queries.pack(absent))).containsExactly("(null, null, null)");
        assertThatThrownBy(queries.pack(gap)::toList)
                .isInstanceOf(JobException.class)
                .hasMessageContainingAll("pack", "null where the type is NOT NULL");
    }
}
