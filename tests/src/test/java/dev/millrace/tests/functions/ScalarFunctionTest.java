package dev.millrace.tests.functions;

import static dev.millrace.tests.Results.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.annotations.Pipeline;
import dev.millrace.annotations.ScalarFunction;
import dev.millrace.annotations.Sql;
import dev.millrace.annotations.Structured;
import dev.millrace.annotations.TypeHint;
import dev.millrace.pipeline.Column;
import dev.millrace.pipeline.Flow;
import dev.millrace.tests.Results;
import dev.millrace.types.DataTypes;
import dev.millrace.types.Row;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class ScalarFunctionTest {
    @Structured
    record Values(int n, Integer maybe, long big, short small, String text, BigDecimal amount, List<String> tags) {}

    @ScalarFunction
    static class Describe {
        String eval() {
            return "nothing";
        }

        String eval(int n) {
            return "int " + n;
        }

        String eval(double x) {
            return "double " + x;
        }

        String eval(String s) {
            return "string " + s;
        }

        String eval(BigDecimal d) {
            return "decimal " + d;
        }

        String eval(String first, Integer... rest) {
            return first + Arrays.toString(rest);
        }
    }

    @ScalarFunction
    static class Total {
        static long eval(long... terms) {
            return Arrays.stream(terms).sum();
        }
    }

    @ScalarFunction
    static class Sizes {
        @SafeVarargs
        final int eval(List<String>... lists) {
            int size = 0;
            for (List<String> list : lists) {
                size += list.size();
                list.clear();
            }
            return size;
        }
    }

    @ScalarFunction
    static class Third {
        @TypeHint("DECIMAL(5, 2)")
        BigDecimal eval(@TypeHint("DECIMAL(10, 0)") BigDecimal whole) {
            return whole.divide(BigDecimal.valueOf(3), MathContext.DECIMAL64);
        }
    }

    abstract static class Prefixer<T> {
        String eval(T value) {
            return prefix() + value;
        }

        abstract String prefix();
    }

    @ScalarFunction
    static class Tag extends Prefixer<Long> {
        private final String prefix;

        Tag() {
            this("#");
        }

        Tag(String... parts) {
            this.prefix = String.join("", parts);
        }

        @Override
        String prefix() {
            return prefix;
        }
    }

    @Pipeline(functions = {Describe.class, Total.class, Sizes.class, Tag.class})
    interface Queries {
        @Sql(
                "SELECT describe(), describe(small), describe(big), describe(1e0), describe(text), describe(text, 1, maybe, NULL), describe(maybe) FROM t")
        Flow<Row> overloads(Flow<Values> t);

        @Sql("SELECT total(), total(n, big), total(n, maybe), sizes(tags, tags), tags, tag(n) FROM t")
        Flow<Row> varargs(Flow<Values> t);
    }

    private final Flow<Values> values = Flow.of(
            ScalarFunctionTest_Values_.TYPE,
            List.of(new Values(1, null, 2, (short) 3, "t", new BigDecimal("99.5"), List.of("x", "y"))));
    private final ScalarFunctionTest_Describe_ describe = ScalarFunctionTest_Describe_.of();

    @Test
    void javacChoosesTheOverloadAndWidens() {
        assertThat(values.map(describe.on()).toList()).containsExactly("nothing");
        assertThat(values.map(describe.on(ScalarFunctionTest_Values_.small)).toList())
                .containsExactly("int 3");
        assertThat(values.map(describe.on(ScalarFunctionTest_Values_.big)).toList())
                .containsExactly("double 2.0");
    }

    @Test
    void overloadsOfOneErasureGetLongerNames() {
        assertThat(values.map(describe.onString(ScalarFunctionTest_Values_.text))
                        .toList())
                .containsExactly("string t");
        assertThat(values.map(describe.onBigDecimal(ScalarFunctionTest_Values_.amount))
                        .toList())
                .containsExactly("decimal 99.5");
    }

    @Test
    void nullSkipsAPrimitiveParameterAndReachesABox() {
        Flow<Long> skipped = values.map(
                ScalarFunctionTest_Total_.of().on(ScalarFunctionTest_Values_.n, ScalarFunctionTest_Values_.maybe));
        Flow<Long> called = values.map(
                ScalarFunctionTest_Total_.of().on(ScalarFunctionTest_Values_.n, ScalarFunctionTest_Values_.big));

        assertThat(rows(skipped)).containsExactly("null");
        assertThat(skipped.type()).hasToString("BIGINT");
        assertThat(called.toList()).containsExactly(3L);
        assertThat(called.type()).hasToString("BIGINT NOT NULL");
        assertThat(values.map(describe.on(
                                ScalarFunctionTest_Values_.text,
                                ScalarFunctionTest_Values_.n,
                                ScalarFunctionTest_Values_.maybe))
                        .toList())
                .containsExactly("t[1, null]");
    }

    @Test
    void aFunctionCannotChangeItsRow() {
        Flow<String> result = values.map(
                ScalarFunctionTest_Sizes_.of().on(ScalarFunctionTest_Values_.tags, ScalarFunctionTest_Values_.tags),
                (row, size) -> size + " " + row.tags(),
                DataTypes.STRING());

        assertThat(result.toList()).containsExactly("4 [x, y]");
    }

    @Test
    void hintsRoundArgumentsAndResults() {
        assertThat(values.map(ScalarFunctionTest_Third_.of().on(ScalarFunctionTest_Values_.amount))
                        .toList())
                .containsExactly(new BigDecimal("33.33"));
        assertThatThrownBy(values.map(ScalarFunctionTest_Third_.of()
                        .on(Column.of(row -> new BigDecimal(3000), DataTypes.DECIMAL(10, 0))))::toList)
                .hasMessageContainingAll("third (Third.eval)", "DECIMAL(5, 2)");
    }

    @Test
    void ofMirrorsEachConstructorAndInheritedMethodsAreBound() throws Exception {
        assertThat(values.map(ScalarFunctionTest_Tag_.of().on(ScalarFunctionTest_Values_.n))
                        .toList())
                .containsExactly("#1");
        assertThat(values.map(Results.shipped(
                                ScalarFunctionTest_Tag_.of("<", ">").on(ScalarFunctionTest_Values_.big)))
                        .toList())
                .containsExactly("<>2");
    }

    @Test
    void sqlChoosesTheClosestOverload() {
        assertThat(rows(ScalarFunctionTest_Queries_.of().overloads(values)))
                .containsExactly("(nothing, int 3, decimal 2, double 1.0, string t, t[1, null, null], null)");
        assertThat(rows(ScalarFunctionTest_Queries_.of().varargs(values)))
                .containsExactly("(0, 3, null, 4, [x, y], #1)");
    }
}
