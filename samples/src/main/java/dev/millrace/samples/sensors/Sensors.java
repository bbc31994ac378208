package dev.millrace.samples.sensors;

import dev.millrace.annotations.Pipeline;
import dev.millrace.annotations.Sql;
import dev.millrace.annotations.Structured;
import dev.millrace.pipeline.Flow;
import dev.millrace.pipeline.Table;
import dev.millrace.types.Row;

/** The queries in SQL, which javac checks and implements. {@link FluentSensors} has the same ones without SQL. */
@Pipeline(functions = {HashCode.class, Split.class, AvgTemp.class})
interface Sensors {
    @Structured
    record Hash(String id, int hash) {}

    @Structured
    record Average(String id, double tempAvg) {}

    @Sql("SELECT id, hashCode(id) AS hash FROM sensor")
    Flow<Hash> hashes(Flow<Reading> sensor);

    @Sql("SELECT id, word, length FROM sensor, LATERAL TABLE(split(id)) AS splitid(word, length)")
    Flow<Row> words(Flow<Reading> sensor);

    @Sql("SELECT id, word, length FROM sensor, LATERAL TABLE(split(id)) WHERE temperature > :limit")
    Flow<Row> words(Flow<Reading> sensor, double limit);

    @Sql("SELECT id, avgTemp(temperature) AS tempAvg FROM sensor GROUP BY id")
    Table<Average> averages(Flow<Reading> sensor);
}
