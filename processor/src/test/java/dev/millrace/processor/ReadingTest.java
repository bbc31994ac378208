package dev.millrace.processor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.processor.testing.Program;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Classes that take a library, a second package or generated source to show how they are read. */
class ReadingTest {
    @TempDir
    Path classes;

    private List<String> messages(String library, String option, String application) throws IOException {
        Program.of(library).withOptions(option).saveTo(classes);
        return Program.of(application).withLibrary(classes).reports().stream()
                .map(Program.Report::message)
                .toList();
    }

    @Test
    void aGuessAboutALibraryIsReportedToItsUser() throws IOException {
        assertThat(messages(
                        "package lib; public class Temp { public final double c; public Temp(double f) { c = f - 32; } }",
                        "-parameters",
                        "@Structured record R(lib.Temp temp) {}"))
                .singleElement()
                .asString()
                .contains("[MR120] R.temp → new Temp(f)");
    }

    @Test
    void aGuessThatALibraryHasAcceptedIsNotReportedAgain() throws IOException {
        assertThat(messages(
                        "package lib; @Structured @SuppressWarnings(\"MR120\") public class Id { public final int id; public Id(int n) { id = n; } }",
                        "-parameters",
                        "@Structured record R(lib.Id id) {}"))
                .isEmpty();
    }

    @Test
    void twoConstructorsWithoutNamesAreNotChosenBetween() throws IOException {
        assertThat(messages("""
                        package lib; public class Money {
                          public final String currency;
                          public final long cents;
                          public Money(long cents, String currency) { this.currency = currency; this.cents = cents; }
                          public Money(String currency, long dollars) { this(dollars * 100, currency); }
                        }
                        """, "-g:none", "@Structured record R(lib.Money money) {}"))
                .singleElement()
                .asString()
                .contains("[MR108]", "compile it with -parameters");
    }

    @Test
    void aWideClassKeepsTheCopiesThatItsSettersReturn() throws Exception {
        String filler = IntStream.range(0, 200).mapToObj(i -> "int f" + i + ";").collect(Collectors.joining());
        Object result = Program.of("""
                @Structured class Wide {
                  private int x;
                  %s
                  int x() { return x; }
                  Wide x(int value) { Wide copy = new Wide(); copy.x = value; return copy; }
                }

                class Main {
                  static Object run() {
                    Wide wide = new Wide().x(5);
                    wide.f199 = 7;
                    Wide read = Wide_.TYPE.serializer().fromBytes(Wide_.TYPE.serializer().toBytes(wide));
                    return List.of(read.x(), read.f199);
                  }
                }
                """.formatted(filler)).run(classes);

        assertThat(result).isEqualTo(List.of(5, 7));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void ecjBindsAnAnnotatedTypeVariable(boolean fromClassFile, @TempDir Path library) throws Exception {
        String box = "package lib; public class Box<U> { public @Nullable U u; public @NonNull U v; }";
        String application = """
                @Structured record One(lib.Box<String> b) {}

                class Main { static Object run() { return One_.TYPE.toString(); } }
                """;
        if (fromClassFile) {
            Program.of(box).saveTo(library);
        }
        Program program = Program.of(fromClassFile ? application : box + "\n\n" + application);

        assertThat(program.withLibrary(library).runWithEcj(classes))
                .asString()
                .startsWith("ROW<`b` ROW<`u` STRING, `v` STRING NOT NULL>");
    }
}
