package dev.millrace.benchmarks.pipelines;

import dev.millrace.benchmarks.report.MarkdownTable;
import dev.millrace.benchmarks.report.Score;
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
        Score plain = measure("plainLoop", quick);
        add(table, "Plain loop with a `HashMap`", plain, plain);
        add(table, "Millrace, SQL", measure("millraceSql", quick), plain);
        add(table, "Millrace, fluent", measure("millraceFluent", quick), plain);
        add(table, "Flink DataStream", measure("flink", quick), plain);
        return table.toString();
    }

    private static void add(MarkdownTable table, String name, Score score, Score baseline) {
        table.add(name, score.format(), score.ratioTo(baseline));
    }

    private static Score measure(String method, boolean quick) throws RunnerException {
        int rows = quick ? 1_000_000 : 10_000_000;
        // An iteration runs whole jobs until its time is up.
        ChainedOptionsBuilder options = new OptionsBuilder()
                .include(PipelineBenchmark.class.getName() + "." + method)
                .param("rows", String.valueOf(rows))
                .param("checksum", String.valueOf(PlainLoop.run(rows)))
                .operationsPerInvocation(rows)
                .forks(quick ? 1 : 2)
                .warmupIterations(1)
                .warmupTime(TimeValue.seconds(quick ? 1 : 3))
                .measurementIterations(2)
                .measurementTime(TimeValue.milliseconds(quick ? 300 : 1_000));
        return Score.measure(method, options);
    }
}
