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

/** Each Java type in {@code inference.txt} gets the error beside it, or the SQL type and a serializer for the value. */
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
                    "abstract class Vague { int n; }",
                    "record Trip(String name, Spot start, List<Spot> stops) {}",
                    "record Fee(@TypeHint(\"DECIMAL(6, 1)\") BigDecimal net) {}",
                    "class Refined { @TypeHint(\"TIMESTAMP(0)\") LocalDateTime due; @TypeHint(\"STRING NOT NULL\") String code; @TypeHint(\"MULTISET<INT>\") Map<Integer, Integer> votes; }",
                    "public class Exposed { public int z9; public Long Z10; public String _a; }",
                    "class Heir extends Exposed { double extra; }",
                    "class Lamp { private String room; private boolean lit; String getRoom() { return room; } void setRoom(String r) { room = r; } boolean isLit() { return lit; } void setLit(boolean l) { lit = l; } }",
                    "class Dial { private int level; int level() { return level; } Dial level(int l) { level = l; return this; } }",
                    "class Frozen { final int top, bottom; Frozen(int bottom, int top) { this.top = top; this.bottom = bottom; } }",
                    "class Cached { static int hits; transient Object parsed; String source; }",
                    "class Loose { Object anything; }",
                    "class Untyped { @SuppressWarnings(\"rawtypes\") Set members; }",
                    "class Opaque { @TypeHint(\"RAW\") Object blob; }",
                    "@TypeHint(\"DECIMAL(6, 1)\") class Defaulted { BigDecimal net; }")
            .collect(joining("\n\n", "", "\n\n"));

    private record Entry(String javaType, String expected, String value) {}

    private static List<Entry> entries(boolean errors) throws IOException {
        return Files.readAllLines(Path.of("src/test/resources/inference.txt")).stream()
                .map(line -> line.split(" +\\| ", 3))
                .map(cells -> new Entry(cells[0], cells[1], cells.length > 2 ? cells[2] : ""))
                .filter(entry -> entry.expected().startsWith("MR") == errors)
                .toList();
    }

    static List<Entry> errors() throws IOException {
        return entries(true);
    }

    @Test
    void ordinaryJavaHasATypeAndComesBackEqual(@TempDir Path classes) throws Exception {
        List<Entry> entries = entries(false);
        String fields = IntStream.range(0, entries.size())
                .mapToObj(i -> entries.get(i).javaType() + " f" + i + ";")
                .collect(joining(" "));
        String assignments = IntStream.range(0, entries.size())
                .mapToObj(i -> "all.f" + i + " = " + entries.get(i).value() + ";")
                .collect(joining("\n"));

        List<?> results = (List<?>)
                Program.of(CLASSES + """
                @Structured class All { %s }

                class Main {
                  static <T> T with(T value, java.util.function.Consumer<T> change) { change.accept(value); return value; }
                  @SuppressWarnings({"rawtypes", "unchecked"}) static Object run() {
                    All all = new All();
                    %s
                    Serializer<All> serializer = All_.TYPE.serializer();
                    List<String> types = All_.TYPE.children().stream().map(Object::toString).toList();
                    return List.of(types, all, serializer.fromBytes(serializer.toBytes(all)), serializer.copy(all));
                  }
                }
                """.formatted(fields, assignments)).run(classes);

        assertThat(results.get(0))
                .isEqualTo(entries.stream().map(Entry::expected).toList());
        assertThat(results.get(2))
                .as("read from bytes")
                .usingRecursiveComparison()
                .isEqualTo(results.get(1));
        assertThat(results.get(3)).as("copied").usingRecursiveComparison().isEqualTo(results.get(1));
    }

    @Test
    void theViewsOfAnAccumulatorHaveTypes(@TempDir Path classes) throws Exception {
        Object type = Program.of("""
                @Accumulator class Acc { ListView<Long> log = new ListView<>(); MapView<UUID, Long> index = new MapView<>(); }

                class Main { static Object run() { return Acc_.TYPE.toString(); } }
                """).run(classes);

        assertThat(type).isEqualTo("ROW<`log` LIST_VIEW<BIGINT>, `index` MAP_VIEW<CHAR(36), BIGINT>>");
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
