package dev.millrace.processor.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * One entry of a table in the test resources: a {@code ### name} line, lines of the form {@code key: value}, a blank
 * line, and a {@link Program}.
 */
public record Case(String name, Map<String, String> expected, String source) {
    public static List<Case> readAll(String resource) throws IOException {
        String text;
        try (InputStream in = Case.class.getResourceAsStream("/" + resource)) {
            text = new String(in.readAllBytes(), UTF_8);
        }
        return Stream.of(text.split("(?m)^### ")).skip(1).map(Case::parse).toList();
    }

    private static Case parse(String entry) {
        String[] parts = entry.split("\n\n", 2);
        List<String> head = parts[0].lines().toList();
        Map<String, String> expected = new LinkedHashMap<>();
        head.stream().skip(1).map(line -> line.split(": ", 2)).forEach(pair -> expected.put(pair[0], pair[1]));
        return new Case(head.get(0), expected, parts.length == 2 ? parts[1] : "");
    }

    /** Checks that the program gives one diagnostic: the expected one, on the line that ends in {@code // here}. */
    public void assertReported(Program program) {
        boolean isError = expected.containsKey("error");
        List<Program.Report> reports = program.reports();
        assertThat(reports).hasSize(1);
        assertThat(reports.get(0).message())
                .contains(expected.get(isError ? "error" : "warning").split(" \\.\\.\\. ", -1));
        assertThat(reports.get(0).isError()).isEqualTo(isError);
        assertThat(reports.get(0).line()).endsWith("// here");
    }

    @Override
    public String toString() {
        return name;
    }
}
