package dev.millrace.tests.types;

import static dev.millrace.tests.Results.rows;
import static dev.millrace.tests.types.Serializers.roundTrip;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.JobException;
import dev.millrace.annotations.Accumulator;
import dev.millrace.annotations.AggregateFunction;
import dev.millrace.annotations.Pipeline;
import dev.millrace.annotations.Sql;
import dev.millrace.annotations.Structured;
import dev.millrace.annotations.TypeHint;
import dev.millrace.io.Csv;
import dev.millrace.pipeline.Column;
import dev.millrace.pipeline.Flow;
import dev.millrace.pipeline.Table;
import dev.millrace.types.DataTypes;
import dev.millrace.types.Row;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Decimals and times keep their declared digits wherever they go. */
class PrecisionTest {
    @Structured
    record Tick(
            @TypeHint("DECIMAL(9, 4)") BigDecimal rate,
            LocalDateTime local,
            Instant instant,
            OffsetDateTime offset,
            LocalTime time,
            Duration lag) {}

    @AggregateFunction
    static class Newest {
        @Accumulator
        static class Kept {
            Tick tick;
        }

        void accumulate(Kept kept, Tick tick) {
            kept.tick = tick;
        }

        Tick getValue(Kept kept) {
            return kept.tick;
        }
    }

    @Structured
    record Entry(@TypeHint("DECIMAL(38, 0)") BigDecimal amount) {}

    @Pipeline
    interface Queries {
        @Sql("SELECT * FROM ticks")
        Flow<Row> all(Flow<Tick> ticks);

        @Sql(
                "SELECT rate, `local`, MAX(instant), MIN(`offset`), MAX(`time`), MIN(`lag`) FROM ticks GROUP BY rate, `local`")
        Table<Row> grouped(Flow<Tick> ticks);

        @Sql("SELECT SUM(amount) FROM entries")
        Table<Row> total(Flow<Entry> entries);

        @Sql("SELECT amount + amount FROM entries")
        Flow<Row> doubled(Flow<Entry> entries);

        @Sql("SELECT amount * amount FROM entries")
        Flow<Row> squared(Flow<Entry> entries);

        @Sql("SELECT CAST(amount AS DECIMAL(38, 1)) FROM entries")
        Flow<Row> narrowed(Flow<Entry> entries);
    }

    private static final BigDecimal LARGEST = BigDecimal.TEN.pow(38).subtract(BigDecimal.ONE);

    private static final Tick TICK = new Tick(
            new BigDecimal("70.0000"),
            LocalDateTime.parse("2044-11-12T13:14:15.000000789"),
            Instant.parse("1969-12-31T23:59:59.999999999Z"),
            OffsetDateTime.parse("2044-11-12T13:14:15.100000001+05:45"),
            LocalTime.parse("00:00:00.000000001"),
            Duration.ofNanos(-1));

    private final Queries queries = PrecisionTest_Queries_.of();

    private static Flow<Entry> entries(BigDecimal... amounts) {
        return Flow.of(
                PrecisionTest_Entry_.TYPE, Stream.of(amounts).map(Entry::new).toList());
    }

    @Test
    void aHintHoldsInAFlowAnAccumulatorAndAQuery() {
        Flow<Tick> ticks = Flow.of(
                PrecisionTest_Tick_.TYPE, List.of(new Tick(new BigDecimal("0.12345"), null, null, null, null, null)));
        Table<Tick> newest =
                ticks.aggregate(PrecisionTest_Newest_.of().on(Column.of((Tick row) -> row, PrecisionTest_Tick_.TYPE)));

        assertThat(List.of(
                        ticks.type(),
                        PrecisionTest_Newest_Kept_.tick.type(),
                        newest.type(),
                        queries.all(ticks).type()))
                .allSatisfy(type -> assertThat(type.children().get(0)).hasToString("DECIMAL(9, 4)"));
        assertThat(List.of(
                        ticks.toList().get(0).rate(),
                        newest.toList().get(0).rate(),
                        queries.all(ticks).toList().get(0).get("rate")))
                .containsOnly(new BigDecimal("0.1235"));
    }

    @Test
    void everyDigitGoesFromAFileThroughStateToText(@TempDir Path folder) throws Exception {
        Path file = Files.writeString(
                folder.resolve("ticks.csv"),
                "7E+1,2044-11-12 13:14:15.000000789,1969-12-31T23:59:59.999999999Z,"
                        + "2044-11-12T13:14:15.100000001+05:45,00:00:00.000000001,PT-0.000000001S");
        Flow<Tick> ticks = Flow.from(Csv.source(file, PrecisionTest_Tick_.TYPE));
        Newest.Kept kept = new Newest.Kept();
        kept.tick = TICK;

        assertThat(ticks.toList()).containsExactly(TICK);
        assertThat(roundTrip(PrecisionTest_Newest_Kept_.TYPE, kept).tick).isEqualTo(TICK);
        assertThat(queries.grouped(ticks).toList())
                .containsExactly(
                        Row.of(TICK.rate(), TICK.local(), TICK.instant(), TICK.offset(), TICK.time(), TICK.lag()));
        assertThat(rows(ticks))
                .singleElement()
                .asString()
                .containsSubsequence(
                        "(70.0000, ", "15.000000789", "59.999999999", "15.100000001", "00.000000001", "0.000000001");
    }

    @ParameterizedTest
    @CsvSource({
        "6, 2, 7E+2, 700.00",
        "6, 0, 7E+2, 700",
        "38, 18, 7E+2, 700",
        "12, 10, 3E-9, 0.0000000030",
        "12, 10, 0, 0.0000000000",
        "38, 18, -3E-9, -0.000000003"
    })
    void theTextOfADecimalHasNoExponent(int precision, int scale, BigDecimal value, String text) {
        assertThat(rows(Flow.of(DataTypes.DECIMAL(precision, scale), List.of(value))))
                .containsExactly(text);
    }

    @Test
    void aSumThatOverflowsFailsAndNeverStartsAgain() {
        assertThat(queries.total(entries(LARGEST, BigDecimal.ZERO)).toList()).containsExactly(Row.of(LARGEST));
        for (BigDecimal extreme : List.of(LARGEST, LARGEST.negate())) {
            assertThatThrownBy(queries.total(entries(extreme, extreme, BigDecimal.ONE))::toList)
                    .isInstanceOf(JobException.class)
                    .hasMessageContainingAll("SUM", "does not fit DECIMAL(38, 0)");
        }
    }

    @Test
    void anExpressionThatOverflowsFailsAndIsNeverNull() {
        Flow<Entry> largest = entries(LARGEST);
        for (Flow<Row> result :
                List.of(queries.doubled(largest), queries.squared(largest), queries.narrowed(largest))) {
            assertThatThrownBy(result::toList)
                    .isInstanceOf(JobException.class)
                    .hasMessageContaining("does not fit DECIMAL(38, ");
        }
    }
}
