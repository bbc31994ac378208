package dev.millrace.samples.sensors;

import dev.millrace.io.Csv;
import dev.millrace.pipeline.Flow;
import dev.millrace.pipeline.Job;
import dev.millrace.pipeline.Sinks;
import java.nio.file.Path;

/** Jobs that read a CSV file of readings, and print each change to their result as it happens. */
public final class SensorJobs {
    private static final Sensors SENSORS = Sensors_.of(HashCode_.of(1), Split_.of("_"));

    private SensorJobs() {}

    public static void hash(Path file) {
        SENSORS.hashes(readings(file)).to(Sinks.print()).run();
    }

    public static void split(Path file) {
        SENSORS.words(readings(file)).to(Sinks.print()).run();
    }

    public static void average(Path file) {
        SENSORS.averages(readings(file)).to(Sinks.print()).run();
    }

    /** SQL has no syntax for a table aggregate. */
    public static void top2(Path file) {
        readings(file)
                .keyBy(Reading_.id)
                .flatAggregate(Top2_.of().on(Reading_.temperature))
                .to(Sinks.print())
                .run();
    }

    public static void jumps(Path file) {
        Flow<Reading> checked = readings(file).keyBy(Reading_.id).process(JumpAlert_.of(10));
        Job.of(checked.to(Sinks.print()), checked.sideOutput(JumpAlert_.alerts).to(Sinks.print("alert")))
                .run();
    }

    public static void dedup(Path file) {
        readings(file).keyBy(Reading_.id).process(Dedup_.of()).to(Sinks.print()).run();
    }

    public static void sum(Path file) {
        readings(file)
                .keyBy(Reading_.id)
                .process(RunningSum_.of())
                .to(Sinks.print())
                .run();
    }

    static Flow<Reading> readings(Path file) {
        return Flow.from(Csv.source(file, Reading_.TYPE));
    }
}
