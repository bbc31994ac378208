package dev.millrace.processor;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.processor.testing.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each Java type in {@code inference.txt} gets the SQL type, or the error, that stands beside it. */
class InferenceTest {
    private static final String CLASSES = Stream.of(
                    "enum Suit { HEARTS, SPADES }",
                    "record Spot(int x, int y) {}",
                    "record Nothing() {}",
                    "record Both<L, R>(L left, R right) {}",
                    "class Holder<T> { T held; }",
                    "class Label extends Holder<String> { int size; }",
                    "class Renamed { final String zip; final int age; @SuppressWarnings(\"MR120\") Renamed(int a, String z) { zip = z; age = a; } }",
                    "class Partial { int given, later; Partial(int given) { this.given = given; } }",
                    "class Twofold { String zip; int age; Twofold() {} Twofold(int age, String zip) {} }",
                    "class ReadOnly { private int n; int getN() { return n; } }",
                    "class Closed { private int n; }",
                    "class Outer { class Inner {} }",
                    "class Chain { Chain next; }",
                    "record Branch(List<Branch> twigs) {}",
                    "sealed interface Coin { record Tails() implements Coin {} record Heads() implements Coin {} }",
                    "abstract class Vague { int n; }")
            .collect(joining("\n\n", "", "\n\n"));

    private record Entry(String javaType, String expected) {}

    private static List<Entry> entries(boolean errors) throws IOException {
        return Files.readAllLines(Path.of("src/test/resources/inference.txt")).stream()
                .map(line -> line.split(" +\\| ", 2))
                .map(cells -> new Entry(cells[0], cells[1]))
                .filter(entry -> entry.expected().startsWith("MR") == errors)
                .toList();
    }

    static List<Entry> errors() throws IOException {
        return entries(true);
    }

    @Test
    void ordinaryJavaHasAType(@TempDir Path classes) throws Exception {
        List<Entry> entries = entries(false);
        String fields = IntStream.range(0, entries.size())
                .mapToObj(i -> entries.get(i).javaType() + " f" + i + ";")
                .collect(joining(" "));

        Object types = Program.of(
                        CLASSES + "@Structured class All { " + fields + " }\n\n"
                                + "class Main { static Object run() { return All_.TYPE.children().stream().map(Object::toString).toList(); } }")
                .run(classes);

        assertThat(types).isEqualTo(entries.stream().map(Entry::expected).toList());
    }

    @ParameterizedTest
    @MethodSource("errors")
    void whatIsOpenIsAnError(Entry entry) {
        Program program = Program.of(
                CLASSES + "@SuppressWarnings(\"rawtypes\") @Structured class One { " + entry.javaType() + " field; }");

        assertThat(program.reports())
                .singleElement()
                .extracting(Program.Report::message)
                .asString()
                .startsWith("[" + entry.expected() + "] One.field");
    }
}
