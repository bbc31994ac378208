package dev.millrace.samples.weather;

import dev.millrace.annotations.Pipeline;
import dev.millrace.annotations.Sql;
import dev.millrace.pipeline.Flow;
import dev.millrace.pipeline.Table;

/** A query that needs only built-in functions. */
@Pipeline
interface Weather {
    record Climate(String city, long days, double tempMax, double tempMin, double precipitation, double wind) {}

    @Sql("""
            SELECT location AS city, COUNT(*) AS days,
                   AVG(tempMax) AS tempMax, AVG(tempMin) AS tempMin,
                   AVG(precipitation) AS precipitation, AVG(wind) AS wind
            FROM daily
            GROUP BY location
            """)
    Table<Climate> byCity(Flow<Day> daily);
}
