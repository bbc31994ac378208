package dev.millrace.benchmarks.serializers;

import dev.millrace.benchmarks.report.MarkdownTable;
import dev.millrace.benchmarks.report.Score;
import java.util.List;
import java.util.stream.Stream;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;

/** Measures every serializer on every shape. */
public final class SerializerSuite {
    private SerializerSuite() {}

    /** Returns the results as Markdown. */
    public static String run(boolean quick) throws RunnerException {
        MarkdownTable table = new MarkdownTable(
                "Nanoseconds for a round trip, and the ratio to the hand-written time. Millrace's target is at most 1.5.",
                "Shape",
                "Hand-written",
                "Millrace",
                "Ratio",
                "Flink",
                "Ratio");
        for (Shape<?> shape : Shape.ALL) {
            System.err.println("Measuring " + shape.name());
            List<Score> scores = Score.measure(
                    quick ? 1 : 3,
                    Stream.of(Contender.HAND_WRITTEN, Contender.MILLRACE, Contender.FLINK)
                            .map(contender -> options(shape, contender, quick))
                            .toList());
            Score handWritten = scores.get(0);
            Score millrace = scores.get(1);
            Score flink = scores.get(2);
            table.add(
                    shape.name(),
                    handWritten.format(),
                    millrace.format(),
                    millrace.ratioTo(handWritten),
                    flink.format(),
                    flink.ratioTo(handWritten));
        }
        return table.toString();
    }

    private static ChainedOptionsBuilder options(Shape<?> shape, Contender contender, boolean quick) {
        TimeValue iteration = TimeValue.milliseconds(quick ? 200 : 350);
        return new OptionsBuilder()
                .include(SerializerBenchmark.class.getName())
                .param("shape", shape.name())
                .param("contender", contender.name())
                .warmupIterations(4)
                .warmupTime(iteration)
                .measurementIterations(4)
                .measurementTime(iteration);
    }
}
