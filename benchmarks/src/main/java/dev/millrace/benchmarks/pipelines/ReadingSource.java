package dev.millrace.benchmarks.pipelines;

import dev.millrace.benchmarks.shapes.Reading;
import dev.millrace.benchmarks.shapes.Reading_;
import dev.millrace.function.Collector;
import dev.millrace.spi.Source;
import dev.millrace.types.DataType;
import java.io.Reader;

/** The first {@code rows} of the {@link Readings}, one at a time. */
record ReadingSource(int rows) implements Source<Reading> {
    @Override
    public DataType<Reading> type() {
        return Reading_.TYPE;
    }

    @Override
    public Reader<Reading> open() {
        return new Reader<>() {
            private int next;

            @Override
            public boolean read(Collector<Reading> out) {
                if (next < rows) {
                    out.collect(Readings.at(next++));
                }
                return next < rows;
            }
        };
    }

    @Override
    public boolean neverWaits() {
        return true;
    }
}
