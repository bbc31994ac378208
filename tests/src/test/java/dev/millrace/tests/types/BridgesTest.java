package dev.millrace.tests.types;

import static dev.millrace.tests.types.Serializers.roundTrip;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.annotations.Pipeline;
import dev.millrace.annotations.ScalarFunction;
import dev.millrace.annotations.Sql;
import dev.millrace.annotations.Structured;
import dev.millrace.annotations.TableFunction;
import dev.millrace.annotations.TypeHint;
import dev.millrace.function.Collector;
import dev.millrace.pipeline.Column;
import dev.millrace.pipeline.Flow;
import dev.millrace.types.DataType;
import dev.millrace.types.DataTypes;
import dev.millrace.types.Row;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Period;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** SQL types that are carried by another class than their usual one. */
@SuppressWarnings("ArrayRecordComponent")
class BridgesTest {
    @Structured
    record Shift(
            @TypeHint("TIMESTAMP_LTZ(3)") long millis,
            @TypeHint("TIMESTAMP_LTZ(0)") int seconds,
            @TypeHint("DATE") int date,
            @TypeHint("TIME(3)") int opens,
            @TypeHint("TIME(9)") long closes,
            @TypeHint("INTERVAL DAY TO SECOND(3)") long pause,
            @TypeHint("INTERVAL YEAR TO MONTH") Integer notice) {}

    @NullMarked
    record Usual(
            Instant millis,
            Instant seconds,
            LocalDate date,
            LocalTime opens,
            LocalTime closes,
            Duration pause,
            @Nullable Period notice) {}

    @Structured
    record Coarse(
            @TypeHint("TIMESTAMP_LTZ(0)") long millis,
            @TypeHint("TIME(1)") int opens,
            @TypeHint("INTERVAL MINUTE") long pause,
            @TypeHint("ARRAY<TIMESTAMP_LTZ(1)>") long[] marks) {}

    @Structured
    record Stock(
            @TypeHint("ARRAY<TIMESTAMP_LTZ(3)>") long[] counted,
            @TypeHint("ARRAY<VARCHAR(4)>") List<String> names,
            @TypeHint("MULTISET<VARCHAR(4)>") Map<String, Integer> bag) {}

    @ScalarFunction
    static class Later {
        @TypeHint("TIMESTAMP_LTZ(3)")
        long eval(@TypeHint("TIMESTAMP_LTZ(3)") long time, @TypeHint("INTERVAL SECOND(3)") long by) {
            return time + by;
        }
    }

    @ScalarFunction
    static class Spell {
        String eval(Instant time, Duration pause, Period notice) {
            return time + " " + pause + " " + notice;
        }
    }

    @ScalarFunction
    static class Bag {
        @TypeHint("MULTISET<VARCHAR(4)>")
        Map<String, Integer> eval(List<String> names, @TypeHint("MULTISET<STRING>") Map<String, Integer> bag) {
            names.forEach(name -> bag.merge(name, 1, Integer::sum));
            return bag;
        }
    }

    @TableFunction
    static class Each {
        void eval(
                @TypeHint("ARRAY<TIMESTAMP_LTZ(3)>") long[] times, Collector<@TypeHint("TIMESTAMP_LTZ(0)") Long> out) {
            Arrays.stream(times).forEach(out::collect);
        }
    }

    @Pipeline(functions = {Later.class, Spell.class, Bag.class, Each.class})
    interface Queries {
        @Sql("SELECT * FROM shifts")
        Flow<Usual> usual(Flow<Shift> shifts);

        @Sql("SELECT * FROM shifts")
        Flow<Shift> bridged(Flow<Usual> shifts);

        @Sql("SELECT spell(later(millis, pause), pause, notice) FROM shifts")
        Flow<String> spelled(Flow<Shift> shifts);

        @Sql("SELECT later(millis, pause) FROM shifts")
        Flow<Instant> later(Flow<Usual> shifts);

        @Sql("SELECT later(seconds, pause) FROM shifts")
        Flow<Instant> laterThanSeconds(Flow<Shift> shifts);

        @Sql(
                "SELECT millis > seconds, opens < closes, seconds = '1970-01-02 00:00:00', `date` = DATE '1970-01-11' FROM shifts")
        Flow<Row> compared(Flow<Shift> shifts);

        @Sql("SELECT bag(names, bag) AS bag, t FROM stock, LATERAL TABLE(`each`(counted)) AS e(t)")
        Flow<Row> containers(Flow<Stock> stock);
    }

    private final Shift shift = new Shift(1_500, 86_400, 10, 2_000, 1_000_000_001, 90_000, 14);
    private final Flow<Shift> shifts = Flow.of(BridgesTest_Shift_.TYPE, List.of(shift));
    private final Stock stock = new Stock(new long[] {1_999}, List.of("nut", "bolt"), Map.of("nut", 2));
    private final Flow<Stock> stocks = Flow.of(BridgesTest_Stock_.TYPE, List.of(stock));
    private final Queries queries = BridgesTest_Queries_.of();

    @Test
    void bridgedFieldsRoundTrip() throws Exception {
        assertThat(roundTrip(BridgesTest_Shift_.TYPE, shift)).isEqualTo(shift);
        assertThat(roundTrip(BridgesTest_Stock_.TYPE, stock).counted()).containsExactly(1_999);
        Serializers.agreesWithRow(BridgesTest_Shift_.TYPE, shift);
        Serializers.agreesWithRow(BridgesTest_Stock_.TYPE, stock);
    }

    @Test
    void aHintGivesTheTypeThatBridgedToDoes() {
        assertThat(BridgesTest_Shift_.millis.type())
                .isEqualTo(DataTypes.TIMESTAMP_LTZ(3).bridgedTo(long.class));
        assertThat(BridgesTest_Shift_.notice.type())
                .isEqualTo(DataTypes.of("INTERVAL YEAR TO MONTH").bridgedTo(Integer.class));
        assertThat(BridgesTest_Stock_.counted.type())
                .isEqualTo(DataTypes.ARRAY(DataTypes.TIMESTAMP_LTZ(3)).bridgedTo(long[].class));
        assertThat(BridgesTest_Stock_.names.type())
                .isEqualTo(DataTypes.of("ARRAY<VARCHAR(4)>").bridgedTo(List.class));
        assertThat(BridgesTest_Stock_.bag.type()).isEqualTo(DataTypes.of("MULTISET<VARCHAR(4)>"));
    }

    @Test
    void aNumberIsTruncatedAsTheTimeThatItCarries() {
        Coarse fitted = BridgesTest_Coarse_.TYPE.admit(new Coarse(1_999, 1_999, 119_999, new long[] {1_999}));

        assertThat(fitted).usingRecursiveComparison().isEqualTo(new Coarse(1_000, 1_900, 60_000, new long[] {1_900}));
        assertThatThrownBy(() -> BridgesTest_Coarse_.TYPE.admit(new Coarse(0, -1, 0, null)))
                .hasMessageContainingAll("Coarse.opens", "not a time of day");
    }

    @Test
    void aQueryConvertsBetweenABridgeAndTheUsualClass() {
        Flow<Usual> usual = queries.usual(shifts);

        assertThat(usual.toList())
                .containsExactly(new Usual(
                        Instant.ofEpochMilli(1_500),
                        Instant.parse("1970-01-02T00:00:00Z"),
                        LocalDate.of(1970, 1, 11),
                        LocalTime.of(0, 0, 2),
                        LocalTime.of(0, 0, 1, 1),
                        Duration.ofSeconds(90),
                        Period.of(1, 2, 0)));
        assertThat(queries.bridged(usual).toList()).containsExactly(shift);
    }

    @Test
    void sqlComparesTheTimesAndNotTheNumbers() {
        assertThat(queries.compared(shifts).toList()).containsExactly(Row.of(false, false, true, true));
    }

    @Test
    void sqlConvertsTheArgumentsAndResultsOfFunctions() {
        assertThat(queries.spelled(shifts).toList()).containsExactly("1970-01-01T00:01:31.500Z PT1M30S P1Y2M");
        assertThat(queries.later(queries.usual(shifts)).toList()).containsExactly(Instant.ofEpochMilli(91_500));
        assertThat(queries.laterThanSeconds(shifts).toList()).containsExactly(Instant.ofEpochSecond(86_490));
    }

    @Test
    void sqlPassesBridgedContainers() {
        Flow<Row> result = queries.containers(stocks);

        assertThat(result.type()).hasToString("ROW<`bag` MULTISET<VARCHAR(4)>, `t` TIMESTAMP_LTZ(0)>");
        assertThat(result.toList()).containsExactly(Row.of(Map.of("nut", 3, "bolt", 1), 1_000L));
    }

    @Test
    void theFluentApiPassesBridgedColumns() {
        Flow<Long> later = shifts.map(BridgesTest_Later_.of().on(BridgesTest_Shift_.millis, BridgesTest_Shift_.pause));
        DataType<long[]> times = DataTypes.ARRAY(DataTypes.TIMESTAMP_LTZ(3)).bridgedTo(long[].class);

        assertThat(later.type()).hasToString("TIMESTAMP_LTZ(3) NOT NULL");
        assertThat(later.toList()).containsExactly(91_500L);
        assertThat(later.flatMap(BridgesTest_Each_.of().on(Column.of((Long time) -> new long[] {time, 0}, times)))
                        .toList())
                .containsExactly(91_000L, 0L);
        assertThat(stocks.map(BridgesTest_Bag_.of().on(BridgesTest_Stock_.names, BridgesTest_Stock_.bag))
                        .toList())
                .containsExactly(Map.of("nut", 3, "bolt", 1));
    }

    @Test
    void theElementsOfAMultisetMustFit() {
        Column<Stock, List<String>> names =
                Column.of((Stock row) -> List.of("washer"), DataTypes.ARRAY(DataTypes.STRING()));

        assertThatThrownBy(stocks.map(BridgesTest_Bag_.of().on(names, BridgesTest_Stock_.bag))::toList)
                .hasMessageContainingAll("bag (Bag.eval)", "longer than the declared 4");
    }

    @Test
    void aTimeInAnotherUnitIsNotPassedAsItsNumber() {
        BridgesTest_Later_ later = BridgesTest_Later_.of();

        assertThatThrownBy(() -> later.on(BridgesTest_Shift_.seconds, BridgesTest_Shift_.pause))
                .hasMessageStartingWith(
                        "later(time) takes TIMESTAMP_LTZ(3) as a Long, and would misread TIMESTAMP_LTZ(0) as a");
        assertThatThrownBy(() -> later.on(BridgesTest_Shift_.millis, BridgesTest_Shift_.closes))
                .hasMessageContaining("later(by)");
    }

    @Structured
    record Contract(@TypeHint("INTERVAL YEAR") Period lease, Period notice) {}

    @Pipeline
    interface Periods {
        @Sql("SELECT COALESCE(lease, notice) FROM c")
        Flow<Period> either(Flow<Contract> c);
    }

    @Test
    void aChoiceOfIntervalsKeepsTheFinerUnit() {
        Flow<Contract> contracts = Flow.of(BridgesTest_Contract_.TYPE, List.of(new Contract(null, Period.of(1, 7, 0))));

        assertThat(BridgesTest_Periods_.of().either(contracts).toList()).containsExactly(Period.of(1, 7, 0));
    }
}
