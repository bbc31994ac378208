package dev.millrace.benchmarks.pipelines;

import dev.millrace.annotations.Pipeline;
import dev.millrace.annotations.Sql;
import dev.millrace.benchmarks.shapes.Reading;
import dev.millrace.pipeline.Flow;
import dev.millrace.pipeline.Table;

@Pipeline(functions = AvgTemp.class)
interface Sensors {
    @Sql("SELECT id, avgTemp(temperature) AS tempAvg FROM sensor GROUP BY id")
    Table<Average> averages(Flow<Reading> sensor);
}
