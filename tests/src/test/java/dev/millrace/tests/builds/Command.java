package dev.millrace.tests.builds;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** A process that has ended, and all that it printed. */
record Command(int status, String output) {
    /** Runs a tool of the JDK that runs the tests. */
    static Command jdk(String tool, Object... arguments) throws IOException, InterruptedException {
        return run(Path.of(System.getProperty("java.home"), "bin", tool), List.of(arguments));
    }

    /** Collections among the arguments are spread out. */
    static Command run(Object... arguments) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(words(List.of(arguments)).toList())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Command(process.waitFor(), output);
    }

    private static Stream<String> words(Object argument) {
        return argument instanceof Collection<?> many
                ? many.stream().flatMap(Command::words)
                : Stream.of(argument.toString());
    }

    String succeeded() {
        assertThat(status).as(output).isZero();
        return output;
    }

    String failed() {
        assertThat(status).as(output).isNotZero();
        return output;
    }
}
