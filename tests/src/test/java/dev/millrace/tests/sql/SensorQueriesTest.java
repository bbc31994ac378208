package dev.millrace.tests.sql;

import static dev.millrace.tests.Results.changes;
import static dev.millrace.tests.Results.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.annotations.Pipeline;
import dev.millrace.annotations.Sql;
import dev.millrace.pipeline.Flow;
import dev.millrace.pipeline.Table;
import dev.millrace.tests.sensors.AvgTemp;
import dev.millrace.tests.sensors.HashCode;
import dev.millrace.tests.sensors.HashCode_;
import dev.millrace.tests.sensors.Reading;
import dev.millrace.tests.sensors.Split;
import dev.millrace.tests.sensors.Split_;
import dev.millrace.types.Row;
import org.junit.jupiter.api.Test;

/** Functions in SQL. They are in another package, whose members this one cannot reach. */
class SensorQueriesTest {
    @Pipeline(functions = {HashCode.class, Split.class, AvgTemp.class})
    interface Sensors {
        record Average(String id, double tempAvg) {}

        record Part(int length, String id) {}

        @Sql("SELECT id, hashCode(id) FROM sensor")
        Flow<Row> hashes(Flow<Reading> sensor);

        @Sql("SELECT id, avgTemp(temperature) AS tempAvg FROM sensor GROUP BY id")
        Table<Average> averages(Flow<Reading> sensor);

        @Sql("SELECT id, word, length FROM sensor, LATERAL TABLE(split(id)) WHERE temperature > :limit")
        Flow<Row> words(Flow<Reading> sensor, double limit);

        @Sql("SELECT id, w, n FROM sensor LEFT JOIN LATERAL TABLE(split(id)) AS s(w, n) ON TRUE")
        Flow<Row> wordsOrNull(Flow<Reading> sensor);

        @Sql("SELECT id, length FROM sensor JOIN LATERAL TABLE(split(id)) ON length > 1 AND timestamp < 3")
        Flow<Part> longWords(Flow<Reading> sensor);

        @Sql(
                "SELECT a.word, b.word FROM sensor, LATERAL TABLE(split(id)) a, LATERAL TABLE(split(a.word)) b, LATERAL TABLE(split('x_y')) c WHERE c.word = 'y'")
        Flow<Row> pairs(Flow<Reading> sensor);

        @Sql("SELECT word, COUNT(*) AS count FROM sensor, LATERAL TABLE(split(id)) GROUP BY word HAVING COUNT(*) > 1")
        Table<Row> repeated(Flow<Reading> sensor);

        @Sql("SELECT avgTemp(tempAvg) FROM (SELECT id, avgTemp(temperature) AS tempAvg FROM sensor GROUP BY id)")
        Table<Double> meanOfMeans(Flow<Reading> sensor);

        @Sql("SELECT ID FROM averages WHERE TEMPAVG != 10;")
        Table<String> warm(Table<Average> averages);

        @Sql("SELECT * FROM sensor")
        Table<Reading> all(Flow<Reading> sensor);
    }

    private final Sensors sensors = SensorQueriesTest_Sensors_.of(HashCode_.of(1), Split_.of("_"));
    private final Flow<Reading> readings = Reading.three();

    @Test
    void aRowResultHasTheTypeOfTheQuery() {
        Flow<Row> hashes = sensors.hashes(Reading.flow(new Reading("sensor1", 0, 0)));

        assertThat(hashes.type()).hasToString("ROW<`id` STRING, `EXPR$1` INT NOT NULL>");
        assertThat(hashes.toList()).containsExactly(Row.of("sensor1", 1980364880));
    }

    @Test
    void anAggregateUpdatesItsRow() {
        assertThat(changes(sensors.averages(readings)))
                .containsExactly("+I(a_bc, 10.0)", "+I(d, 40.0)", "-U(a_bc, 10.0)", "+U(a_bc, 15.0)");
    }

    @Test
    void aParameterFiltersALateralJoin() {
        assertThat(rows(sensors.words(readings, 15))).containsExactly("(d, d, 1)", "(a_bc, a, 1)", "(a_bc, bc, 2)");
        assertThat(rows(sensors.words(readings, 30))).containsExactly("(d, d, 1)");
    }

    @Test
    void aLeftJoinKeepsARowWithoutResults() {
        Flow<Row> words = sensors.wordsOrNull(Reading.flow(new Reading("a_bc", 0, 0), new Reading("_", 0, 0)));

        assertThat(rows(words)).containsExactly("(a_bc, a, 1)", "(a_bc, bc, 2)", "(_, null, null)");
        assertThat(words.type()).hasToString("ROW<`id` STRING, `w` STRING, `n` INT>");
    }

    @Test
    void columnsBindToFieldsByName() {
        assertThat(sensors.longWords(readings).toList()).containsExactly(new Sensors.Part(2, "a_bc"));
    }

    @Test
    void oneLateralJoinCanReadAnother() {
        assertThat(rows(sensors.pairs(Reading.flow(new Reading("a_bc", 0, 0))))).containsExactly("(a, a)", "(bc, bc)");
    }

    @Test
    void resultsOfATableFunctionCanBeGrouped() {
        assertThat(rows(sensors.repeated(readings))).containsExactlyInAnyOrder("(a, 2)", "(bc, 2)");
    }

    @Test
    void anAggregateOfAnAggregateRetracts() {
        assertThat(sensors.meanOfMeans(readings).toList()).containsExactly(27.5);
    }

    @Test
    void aTableParameterPassesItsChangesOn() {
        assertThat(changes(sensors.warm(sensors.averages(readings)))).containsExactly("+Id", "+Ua_bc");
    }

    @Test
    void anyQueryMayReturnATable() {
        assertThat(sensors.all(readings).toList()).isEqualTo(readings.toList());
    }
}
