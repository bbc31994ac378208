package dev.millrace.processor;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.processor.testing.Program;
import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Inputs that would overflow a method, or take exponential time, if they were handled naively. */
class SizeTest {
    @TempDir
    Path classes;

    private static String repeat(int count, String separator, IntFunction<String> each) {
        return IntStream.range(0, count).mapToObj(each).collect(joining(separator));
    }

    @ParameterizedTest
    @ValueSource(ints = {33, 128, 129, 1000})
    void aWideClassRoundTrips(int width) throws Exception {
        Object result = Program.of("""
                @Structured class Wide { %s }

                @Pipeline interface P { @Sql("SELECT * FROM t") Flow<Wide> all(Flow<Wide> t); }

                class Main {
                  static Object run() {
                    Wide wide = new Wide();
                    wide.f1 = 7;
                    wide.f30 = "a";
                    wide.last = "z";
                    Wide read = Wide_.TYPE.serializer().fromBytes(Wide_.TYPE.serializer().toBytes(wide));
                    Wide passed = P_.of().all(Flow.of(Wide_.TYPE, List.of(read))).toList().get(0);
                    return passed.f0 + passed.f1 + passed.f30 + Wide_.last.get(passed);
                  }
                }
                """.formatted(repeat(
                                width - 1, " ", i -> (i % 7 == 1 ? "long f" : "String f") + i + ";")
                        + " String last;"))
                .run(classes);

        assertThat(result).isEqualTo("null7az");
    }

    @Test
    void aClassMayHoldThousandsOfDifferentTypes() throws Exception {
        Object result = Program.of("""
                @Structured class Wide { %s }

                class Main {
                  static Object run() {
                    Wide wide = new Wide();
                    wide.f999 = List.of(List.of("z"));
                    return Wide_.TYPE.serializer().fromBytes(Wide_.TYPE.serializer().toBytes(wide)).f999.toString();
                  }
                }
                """.formatted(repeat(
                        1000, " ", i -> "List<List<@TypeHint(\"VARCHAR(" + (i + 1) + ")\") String>> f" + i + ";")))
                .run(classes);

        assertThat(result).isEqualTo("[[z]]");
    }

    @Test
    void longExpressionsAreSplit() throws Exception {
        Object result = Program.of("""
                @Pipeline interface P {
                  @Sql("SELECT CASE %s END, f0 IN (%s), %s FROM t")
                  Flow<Row> q(Flow<Integer> t);
                }

                class Main {
                  static Object run() { return P_.of().q(Flow.of(DataTypes.INT(), Arrays.asList(499, 2000, null))).toList().toString(); }
                }
                """.formatted(
                                repeat(500, " ", i -> "WHEN f0 = " + i + " THEN f0 * 2 + " + i),
                                repeat(2000, ", ", String::valueOf),
                                repeat(100, " + ", i -> "f0")))
                .run(classes);

        assertThat(result).isEqualTo("[[1497, true, 49900], [null, false, 200000], [null, null, null]]");
    }

    @Test
    void classesThatAllReferToEachOtherAreEachDescribedOnce() throws Exception {
        String fields = repeat(30, " ", i -> "C" + i + " c" + i + ";");
        Object result = Program.of(
                        "@Structured " + repeat(30, "\n\n", i -> "class C" + i + " { " + fields + " }") + """


                class Main { static Object run() { return C0_.TYPE.toString().split("ROW<", -1).length - 1; } }
                """)
                .run(classes);

        assertThat(result).isEqualTo(30);
    }

    @Test
    void aTypeThatDoublesAtEachLevelIsRefused() {
        Program program = Program.of(
                "@Structured " + repeat(60, "\n\n", i -> "record R" + i + "(R" + (i + 1) + " a, R" + (i + 1) + " b) {}")
                        + "\n\nrecord R60() {}");

        assertThat(program.reports())
                .map(Program.Report::message)
                .singleElement()
                .asString()
                .contains("[MR004]", "more than 100000 fields");
    }
}
