package dev.millrace.processor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.processor.testing.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * One file for each shape of generated code, so that a change to it shows in review. After a change that is meant, copy
 * {@code target/golden} over {@code src/test/resources/golden}.
 */
class GoldenFilesTest {
    private static final Program PROGRAM = Program.of("""
            @Structured record Reading(String id, long timestamp, double temperature) {}

            @Accumulator class Mean { double sum; long count; }

            @AggregateFunction class AvgTemp {
              void accumulate(Mean m, double t) { m.sum += t; m.count++; }
              double getValue(Mean m) { return m.sum / m.count; }
            }

            @TableFunction record Split(String separator) {
              void eval(String s, Collector<String> out) { List.of(s.split(separator)).forEach(out::collect); }
            }

            @Pipeline(functions = {Split.class, AvgTemp.class}) interface Sensors {
              record Average(String word, double tempAvg) {}
              @Sql("SELECT word, avgTemp(temperature) AS tempAvg FROM sensor, LATERAL TABLE(split(id)) AS s(word) WHERE temperature > :limit GROUP BY word")
              Table<Average> averages(Flow<Reading> sensor, double limit);
            }
            """);

    @ParameterizedTest
    @ValueSource(strings = {"Reading_", "Reading_Types", "AvgTemp_", "Split_", "Sensors_"})
    void generatedCodeIsAsReviewed(String name) throws IOException {
        String generated = PROGRAM.generated().get("app/" + name + ".java");
        Files.writeString(Files.createDirectories(Path.of("target/golden")).resolve(name + ".txt"), generated);

        assertThat(generated).isEqualTo(Files.readString(Path.of("src/test/resources/golden", name + ".txt")));
    }
}
