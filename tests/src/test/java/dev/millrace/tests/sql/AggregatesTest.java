package dev.millrace.tests.sql;

import static dev.millrace.tests.Results.changes;
import static dev.millrace.tests.Results.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.annotations.Pipeline;
import dev.millrace.annotations.Sql;
import dev.millrace.annotations.Structured;
import dev.millrace.annotations.TypeHint;
import dev.millrace.pipeline.Flow;
import dev.millrace.pipeline.Table;
import dev.millrace.types.DataType;
import dev.millrace.types.Row;
import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Test;

class AggregatesTest {
    @Structured
    record Sale(
            String shop,
            String item,
            int units,
            Integer rating,
            @TypeHint("DECIMAL(6, 2)") BigDecimal price) {}

    @Pipeline
    interface Queries {
        @Sql(
                "SELECT shop, COUNT(*), COUNT(rating), SUM(units), AVG(units), SUM(rating), MIN(item), MAX(rating), SUM(price), AVG(price) FROM sales GROUP BY shop")
        Table<Row> totals(Flow<Sale> sales);

        @Sql("SELECT COUNT(*), SUM(units), MAX(price) FROM sales")
        Table<Row> overall(Flow<Sale> sales);

        @Sql(
                "SELECT SUM(units * price) AS revenue, units > :many AS bulk, shop FROM sales WHERE price IS NOT NULL GROUP BY shop, units > :many")
        Table<Row> revenue(Flow<Sale> sales, int many);

        @Sql(
                "SELECT MIN(total), MAX(total), SUM(total), COUNT(*) FROM (SELECT SUM(units) AS total FROM sales GROUP BY item)")
        Table<Row> range(Flow<Sale> sales);

        @Sql("SELECT n, COUNT(*) FROM (SELECT COUNT(*) AS n FROM sales GROUP BY shop) GROUP BY n")
        Table<Row> histogram(Flow<Sale> sales);

        @Sql("SELECT DISTINCT item FROM sales")
        Table<String> items(Flow<Sale> sales);
    }

    private final Queries queries = AggregatesTest_Queries_.of();
    private final Flow<Sale> sales = Flow.of(
            AggregatesTest_Sale_.TYPE,
            List.of(
                    new Sale("north", "tea", 1, 4, new BigDecimal("2.50")),
                    new Sale(null, "jam", 3, null, null),
                    new Sale("north", "jam", 4, 5, new BigDecimal("1.25")),
                    new Sale("north", "tea", 9, null, new BigDecimal("3.00"))));

    @Test
    void aggregatesPassOverNullAndNullIsAKey() {
        assertThat(rows(queries.totals(sales)))
                .containsExactly(
                        "(null, 1, 0, 3, 3, null, jam, null, null, null)",
                        "(north, 3, 2, 14, 4, 9, jam, 5, 6.75, 2.250000)");
    }

    @Test
    void aggregatesHaveFlinksTypes() {
        assertThat(queries.totals(sales).type().children())
                .map(DataType::toString)
                .containsExactly(
                        "STRING",
                        "BIGINT NOT NULL",
                        "BIGINT NOT NULL",
                        "INT NOT NULL",
                        "INT NOT NULL",
                        "INT",
                        "STRING",
                        "INT",
                        "DECIMAL(38, 2)",
                        "DECIMAL(38, 6)");
    }

    @Test
    void aGlobalAggregateHasARowWithoutInput() {
        assertThat(rows(queries.overall(sales))).containsExactly("(4, 17, 3.00)");
        assertThat(rows(queries.overall(Flow.of(sales.type(), List.of())))).containsExactly("(0, null, null)");
    }

    @Test
    void keysAndArgumentsCanBeExpressions() {
        assertThat(rows(queries.revenue(sales, 2))).containsExactly("(2.50, false, north)", "(32.00, true, north)");
    }

    @Test
    void aRetractedExtremeGivesWayToTheNext() {
        assertThat(rows(queries.range(sales))).containsExactly("(7, 10, 17, 2)");
    }

    @Test
    void anEmptiedGroupIsDeleted() {
        assertThat(rows(queries.histogram(sales))).containsExactlyInAnyOrder("(1, 1)", "(3, 1)");
        assertThat(changes(queries.histogram(sales))).contains("-D(2, 1)");
    }

    @Test
    void distinctGivesEachRowOnce() {
        assertThat(changes(queries.items(sales))).containsExactly("+Itea", "+Ijam");
    }
}
