package dev.millrace.samples.weather;

import static java.util.Comparator.comparing;

import dev.millrace.io.Csv;
import dev.millrace.pipeline.Flow;
import dev.millrace.pipeline.Sinks;
import dev.millrace.pipeline.Table;
import dev.millrace.samples.weather.Weather.Climate;
import java.nio.file.Path;
import java.util.List;

/** Reads a CSV file of days, and prints the final averages in the order of the cities' names. */
public final class WeatherJob {
    private WeatherJob() {}

    public static void run(Path file) {
        Table<Climate> cities = Weather_.of().byCity(Flow.from(Csv.source(file, Day_.TYPE)));
        List<Climate> rows =
                cities.toList().stream().sorted(comparing(Climate::city)).toList();
        Flow.of(cities.type(), rows).to(Sinks.print()).run();
    }
}
