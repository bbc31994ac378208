package dev.millrace.processor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.JobException;
import dev.millrace.processor.testing.Case;
import dev.millrace.processor.testing.Program;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** No common mistake gives a wrong result in silence, and few are left to run time. */
class MistakesTest {
    @TempDir
    Path classes;

    static List<Case> mistakes() throws IOException {
        return Case.readAll("mistakes.txt");
    }

    @ParameterizedTest
    @MethodSource("mistakes")
    void isCaughtOrDoesNoHarm(Case mistake) throws Exception {
        Program program = Program.of(mistake.source());
        if (mistake.expected().containsKey("gives")) {
            assertThat(program.run(classes)).hasToString(mistake.expected().get("gives"));
        } else if (mistake.expected().containsKey("fails")) {
            assertThatThrownBy(() -> program.run(classes))
                    .isInstanceOf(JobException.class)
                    .hasMessageContainingAll(mistake.expected().get("fails").split(" \\.\\.\\. ", -1));
        } else {
            mistake.assertReported(program);
        }
    }

    @Test
    void atMostSixAreLeftToRunTime() throws IOException {
        assertThat(mistakes())
                .filteredOn(mistake -> mistake.expected().containsKey("fails"))
                .hasSizeLessThanOrEqualTo(6);
    }
}
