package dev.millrace.benchmarks.pipelines;

import dev.millrace.benchmarks.report.MarkdownTable;
import dev.millrace.benchmarks.report.Score;
import java.util.List;
import java.util.stream.Stream;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;

/** Measures every form of the pipeline. */
public final class PipelineSuite {
    private PipelineSuite() {}

    /** Returns the results as Markdown. */
    public static String run(boolean quick) throws RunnerException {
        MarkdownTable table = new MarkdownTable(
                "Million rows a second, and the ratio to the plain loop's rate. Millrace's target is at least a third.",
                "Pipeline",
                "Rate",
                "Ratio");
        System.err.println("Measuring pipelines");
        List<Score> scores = Score.measure(
                quick ? 1 : 5,
                Stream.of("plainLoop", "millraceSql", "millraceFluent", "flink")
                        .map(method -> options(method, quick))
                        .toList());
        add(table, "Plain loop with a `HashMap`", scores.get(0), scores.get(0));
        add(table, "Millrace, SQL", scores.get(1), scores.get(0));
        add(table, "Millrace, fluent", scores.get(2), scores.get(0));
        add(table, "Flink DataStream", scores.get(3), scores.get(0));
        return table.toString();
    }

    private static void add(MarkdownTable table, String name, Score score, Score baseline) {
        table.add(name, score.format(), score.ratioTo(baseline));
    }

    private static ChainedOptionsBuilder options(String method, boolean quick) {
        int rows = quick ? 1_000_000 : 10_000_000;
        // An iteration runs whole jobs until its time is up. The end of the first job makes the JIT compiler start
        // over.
        return new OptionsBuilder()
                .include(PipelineBenchmark.class.getName() + "." + method)
                .param("rows", String.valueOf(rows))
                .param("checksum", String.valueOf(PlainLoop.run(rows)))
                .operationsPerInvocation(rows)
                .warmupIterations(quick ? 1 : 2)
                .warmupTime(TimeValue.seconds(quick ? 1 : 2))
                .measurementIterations(2)
                .measurementTime(TimeValue.milliseconds(quick ? 300 : 1_000));
    }
}
