package dev.millrace.samples.sensors;

import static dev.millrace.types.DataTypes.FIELD;
import static dev.millrace.types.DataTypes.INT;
import static dev.millrace.types.DataTypes.ROW;
import static dev.millrace.types.DataTypes.STRING;

import dev.millrace.pipeline.Flow;
import dev.millrace.pipeline.Table;
import dev.millrace.types.Row;

/** The queries of {@link Sensors}, written without SQL. */
record FluentSensors(int factor, String separator) implements Sensors {
    @Override
    public Flow<Hash> hashes(Flow<Reading> sensor) {
        return sensor.map(
                HashCode_.of(factor).on(Reading_.id),
                (reading, hash) -> new Hash(reading.id(), hash),
                Sensors_Hash_.TYPE);
    }

    @Override
    public Flow<Row> words(Flow<Reading> sensor) {
        return sensor.flatMap(
                Split_.of(separator).on(Reading_.id),
                (reading, part) -> Row.of(reading.id(), part.word(), part.length()),
                ROW(FIELD("id", STRING()), FIELD("word", STRING()), FIELD("length", INT())));
    }

    @Override
    public Flow<Row> words(Flow<Reading> sensor, double limit) {
        return words(sensor.filter(reading -> reading.temperature() > limit));
    }

    @Override
    public Table<Average> averages(Flow<Reading> sensor) {
        return sensor.keyBy(Reading_.id)
                .aggregate(AvgTemp_.of().on(Reading_.temperature))
                .map(mean -> new Average(mean.key(), mean.value()), Sensors_Average_.TYPE);
    }
}
