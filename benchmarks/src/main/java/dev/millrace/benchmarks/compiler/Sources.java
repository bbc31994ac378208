package dev.millrace.benchmarks.compiler;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Writes one package of annotated types, ten at a time. */
final class Sources {
    private static final String HEAD = """
            package app;
            import dev.millrace.annotations.*;
            import dev.millrace.function.*;
            import dev.millrace.pipeline.*;
            import java.util.*;
            """;

    /** A # stands for the number of the ten. */
    private static final Map<String, String> TEN = Map.of(
            "Place#", "@Structured record Place#(String city, double latitude, double longitude) {}",
            "Buyer#", "@Structured record Buyer#(UUID id, String name, Place# home, Place0 office) {}",
            "Item#", "@Structured record Item#(String code, int count, java.math.BigDecimal price) {}",
            "Order#", "@Structured record Order#(long id, Buyer# buyer, List<Item#> items, java.time.Instant at) {}",
            "Visit#", "@Structured class Visit# { String page; long millis; Map<String, String> tags; }",
            "Mean#", "@Accumulator class Mean# { double sum; long count; }",
            "Twice#", "@ScalarFunction class Twice# { long eval(long n) { return 2 * n; } }",
            "Items#",
                    "@TableFunction class Items# { void eval(Order# o, Collector<Item#> out) { o.items().forEach(out::collect); } }",
            "Average#", """
            @AggregateFunction class Average# {
              void accumulate(Mean# m, double x) { m.sum += x; m.count++; }
              double getValue(Mean# m) { return m.sum / m.count; }
            }
            """,
            "Queries#", """
            @Pipeline(functions = {Twice#.class, Average#.class}) interface Queries# {
              @Sql("SELECT page, average#(twice#(millis)) FROM visits GROUP BY page")
              Table<dev.millrace.types.Row> byPage(Flow<Visit#> visits);
            }
            """);

    private Sources() {}

    static List<Path> write(int types, Path folder) throws IOException {
        List<Path> files = new ArrayList<>();
        for (int ten = 0; ten < types / TEN.size(); ten++) {
            String number = String.valueOf(ten);
            for (Map.Entry<String, String> type : TEN.entrySet()) {
                Path file = folder.resolve(type.getKey().replace("#", number) + ".java");
                files.add(Files.writeString(file, HEAD + type.getValue().replace("#", number)));
            }
        }
        return files.stream().sorted().toList();
    }
}
