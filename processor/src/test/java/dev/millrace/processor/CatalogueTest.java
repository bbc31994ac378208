package dev.millrace.processor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.processor.diagnostics.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The catalogue of diagnostics, its page in the manual and its tests stay in step. */
class CatalogueTest {
    @ParameterizedTest
    @EnumSource(Problem.class)
    void theManualListsIt(Problem problem) throws IOException {
        assertThat(Files.readString(Path.of("../docs/diagnostics.md")))
                .contains("| " + problem.code() + (problem.isWarning() ? " (warning) |" : " |"));
    }

    @Test
    void codesAreDistinct() {
        assertThat(Stream.of(Problem.values()).map(Problem::code)).doesNotHaveDuplicates();
    }
}
