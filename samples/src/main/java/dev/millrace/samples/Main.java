package dev.millrace.samples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.millrace.MillraceException;
import dev.millrace.samples.sensors.SensorJobs;
import dev.millrace.samples.weather.WeatherJob;
import java.io.PrintStream;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;

/** The command line behind {@code samples/run}. */
public final class Main {
    private static final Path SENSORS = Path.of(System.getProperty("millrace.samples.data", "data"), "sensors.csv");

    private static final List<Sample> SAMPLES = List.of(
            new Sample("hash", SensorJobs::hash, SENSORS, "the hash of each id (a scalar function)"),
            new Sample("split", SensorJobs::split, SENSORS, "the parts of each id between '_' (a table function)"),
            new Sample("average", SensorJobs::average, SENSORS, "each id's mean temperature (an aggregate function)"),
            new Sample("top2", SensorJobs::top2, SENSORS, "each id's two highest temperatures (a table aggregate)"),
            new Sample("jumps", SensorJobs::jumps, SENSORS, "an alert for each jump of 10 degrees (state and a timer)"),
            new Sample(
                    "dedup", SensorJobs::dedup, SENSORS, "the rows whose temperature is new for their id (map state)"),
            new Sample("sum", SensorJobs::sum, SENSORS, "each id's running sum of temperatures (reducing state)"),
            new Sample("weather", WeatherJob::run, null, "the mean daily weather of each city (built-in aggregates)"));

    private static final String HELP = """
            Usage: samples/run [JOB [FILE]]

            Runs JOB on FILE, which is comma-separated UTF-8, with or without a header.
            With no arguments, runs every job that has bundled input.

            Jobs:
            %s
            The sensor jobs read the columns id,timestamp,temperature, by default from
            samples/data/sensors.csv. They print each change to their result: +I inserts
            a row, -U and +U are a row before and after an update, and -D deletes one.

            weather needs a FILE with a row for each city and day, and the columns
              location,date,precipitation,temp_max,temp_min,wind,weather
            It prints one final row for each city: its name, its number of days, and the
            means of temp_max, temp_min, precipitation and wind, in that order.
            """;

    private Main() {}

    public static void main(String[] args) {
        System.setOut(new PrintStream(System.out, true, UTF_8));
        System.setErr(new PrintStream(System.err, true, UTF_8));
        System.exit(run(List.of(args)));
    }

    /** Returns the exit status. */
    static int run(List<String> args) {
        try {
            if (args.contains("--help") || args.contains("-h")) {
                printHelp();
            } else if (args.isEmpty()) {
                runAll();
            } else {
                Sample sample = find(args.get(0));
                sample.job().accept(input(sample, args.subList(1, args.size())));
            }
            return 0;
        } catch (MillraceException | InvalidPathException e) {
            System.err.println(String.valueOf(e.getMessage()).replaceAll("\\R", " "));
            return 1;
        }
    }

    private static void printHelp() {
        System.out.print(HELP.formatted(SAMPLES.stream()
                .map(sample -> "  %-9s%s\n".formatted(sample.name(), sample.summary()))
                .collect(joining())));
    }

    private static void runAll() {
        for (Sample sample : SAMPLES) {
            if (sample.bundledInput() != null) {
                System.out.println("== " + sample.name() + " ==");
                sample.job().accept(sample.bundledInput());
            }
        }
    }

    private static Sample find(String name) {
        return SAMPLES.stream()
                .filter(sample -> sample.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new MillraceException("There is no job '" + name + "'. The jobs are "
                        + SAMPLES.stream().map(Sample::name).collect(joining(", "))));
    }

    private static Path input(Sample sample, List<String> files) {
        if (files.size() > 1) {
            throw new MillraceException("Unexpected argument '" + files.get(1) + "'. A job reads one FILE");
        }
        if (files.isEmpty()) {
            if (sample.bundledInput() == null) {
                throw new MillraceException(sample.name() + " needs a FILE. See --help for its columns");
            }
            return sample.bundledInput();
        }
        if (files.get(0).isEmpty()) {
            throw new MillraceException("The name of the FILE is empty");
        }
        return Path.of(files.get(0));
    }
}
