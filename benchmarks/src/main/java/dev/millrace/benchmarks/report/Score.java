package dev.millrace.benchmarks.report;

import java.util.Locale;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;
import org.openjdk.jmh.util.Statistics;

/** The mean and the standard deviation of a benchmark's iterations. */
public record Score(double mean, double deviation) {
    /** Runs the one benchmark that the options select, in JVMs that are the same for all. It fails if that does. */
    public static Score measure(String label, ChainedOptionsBuilder options) throws RunnerException {
        System.err.println("Measuring " + label);
        options.jvmArgs("-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch", "-XX:+UseG1GC")
                .jvmArgsAppend("--add-opens=java.base/java.util=ALL-UNNAMED") // for Flink
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT);
        Statistics iterations =
                new Runner(options.build()).runSingle().getPrimaryResult().getStatistics();
        return new Score(iterations.getMean(), iterations.getStandardDeviation());
    }

    public String format() {
        return String.format(Locale.ROOT, "%,.1f ± %,.1f", mean, deviation);
    }

    public String ratioTo(Score baseline) {
        return String.format(Locale.ROOT, "%.2f", mean / baseline.mean);
    }
}
