package dev.millrace.benchmarks.report;

import java.util.List;
import java.util.Locale;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;
import org.openjdk.jmh.util.ListStatistics;

/** The mean and the standard deviation of a benchmark's iterations. */
public record Score(double mean, double deviation) {
    /** Runs benchmarks in turn, several times over, so that a slow spell of the machine falls on them all. */
    public static List<Score> measure(int rounds, List<ChainedOptionsBuilder> benchmarks) throws RunnerException {
        List<ListStatistics> iterations =
                benchmarks.stream().map(unused -> new ListStatistics()).toList();
        for (int run = 0; run < rounds * benchmarks.size(); run++) {
            System.err.print('.');
            int which = run % benchmarks.size();
            for (BenchmarkResult fork : runInFreshJvm(benchmarks.get(which)).getBenchmarkResults()) {
                fork.getIterationResults()
                        .forEach(result -> iterations
                                .get(which)
                                .addValue(result.getPrimaryResult().getScore()));
            }
        }
        System.err.println();
        return iterations.stream().map(Score::of).toList();
    }

    public static Score of(ListStatistics values) {
        return new Score(values.getMean(), values.getStandardDeviation());
    }

    private static RunResult runInFreshJvm(ChainedOptionsBuilder options) throws RunnerException {
        options.forks(1)
                .jvmArgs("-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch", "-XX:+UseG1GC")
                .jvmArgsAppend("--add-opens=java.base/java.util=ALL-UNNAMED") // for Flink
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT);
        return new Runner(options.build()).runSingle();
    }

    public String format() {
        return String.format(Locale.ROOT, "%,.1f ± %,.1f", mean, deviation);
    }

    public String ratioTo(Score baseline) {
        return String.format(Locale.ROOT, "%.2f", mean / baseline.mean);
    }
}
