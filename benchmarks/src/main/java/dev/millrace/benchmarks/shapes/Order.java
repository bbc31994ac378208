package dev.millrace.benchmarks.shapes;

import dev.millrace.annotations.Structured;
import dev.millrace.annotations.TypeHint;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;

/** A nested class, a list with decimals, a map and an enum. */
@Structured
public record Order(long id, Status status, Customer customer, List<Line> lines, Map<String, String> tags) {
    public enum Status {
        PLACED,
        PAID,
        SHIPPED,
        DELIVERED
    }

    public record Customer(long id, String name, String email) {}

    public record Line(
            String product,
            int quantity,
            @TypeHint("DECIMAL(10, 2)") BigDecimal price) {}
}
