package dev.millrace.benchmarks.serializers;

import dev.millrace.benchmarks.report.MarkdownTable;
import dev.millrace.benchmarks.report.Score;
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
            Score handWritten = measure(shape, Contender.HAND_WRITTEN, quick);
            Score millrace = measure(shape, Contender.MILLRACE, quick);
            Score flink = measure(shape, Contender.FLINK, quick);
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

    private static Score measure(Shape<?> shape, Contender contender, boolean quick) throws RunnerException {
        TimeValue iteration = TimeValue.milliseconds(quick ? 200 : 500);
        ChainedOptionsBuilder options = new OptionsBuilder()
                .include(SerializerBenchmark.class.getName())
                .param("shape", shape.name())
                .param("contender", contender.name())
                .forks(quick ? 1 : 2)
                .warmupIterations(4)
                .warmupTime(iteration)
                .measurementIterations(4)
                .measurementTime(iteration);
        return Score.measure(shape.name() + " " + contender, options);
    }
}
