package dev.millrace.benchmarks.pipelines;

import dev.millrace.benchmarks.shapes.Reading_;
import dev.millrace.pipeline.Flow;
import dev.millrace.pipeline.Sinks;
import dev.millrace.pipeline.Table;
import dev.millrace.types.Change;
import java.util.function.BiConsumer;

/** The running means on the embedded engine. */
final class MillraceJobs {
    private MillraceJobs() {}

    static long sql(int rows) {
        return run(
                Sensors_.of().averages(Flow.from(new ReadingSource(rows))),
                (checksum, row) -> checksum.add(row.id(), row.tempAvg()));
    }

    static long fluent(int rows) {
        return run(
                Flow.from(new ReadingSource(rows))
                        .keyBy(Reading_.id)
                        .aggregate(AvgTemp_.of().on(Reading_.temperature)),
                (checksum, row) -> checksum.add(row.key(), row.value()));
    }

    /** Leaves retractions out of the checksum, as the other contenders emit none. */
    private static <T> long run(Table<T> means, BiConsumer<Checksum, T> add) {
        Checksum checksum = new Checksum();
        means.to(Sinks.<Change<T>>forEach(change -> {
                    if (!change.kind().isRetraction()) {
                        add.accept(checksum, change.row());
                    }
                }))
                .run();
        return checksum.value();
    }
}
