package dev.millrace.tests.state;

import dev.millrace.embedded.EmbeddedEngine;
import dev.millrace.pipeline.Flow;
import dev.millrace.pipeline.Sinks;
import dev.millrace.spi.JobResult;
import dev.millrace.spi.Source;
import dev.millrace.spi.call.KeyedProcessCall;
import dev.millrace.tests.sensors.Reading;
import dev.millrace.tests.sensors.Reading_;
import dev.millrace.types.DataType;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/** Readings that each arrive when the clock shows their timestamp. */
@SuppressWarnings("serial") // it runs only on the embedded engine
final class Timeline implements Source<Reading> {
    private final List<Reading> readings = new ArrayList<>();
    private final AtomicLong clock = new AtomicLong();
    JobResult result;

    Timeline at(long time, String key, double value) {
        readings.add(new Reading(key, time, value));
        return this;
    }

    /** The clock moves, and no row comes. */
    Timeline idleUntil(long time) {
        return at(time, null, 0);
    }

    <R> List<R> through(KeyedProcessCall<? super String, Reading, R> function) {
        return run(flow -> flow.keyBy(Reading_.id).process(function));
    }

    <R> List<R> run(Function<Flow<Reading>, Flow<R>> steps) {
        List<R> rows = new ArrayList<>();
        result = steps.apply(Flow.from(this))
                .to(Sinks.<R>forEach(rows::add))
                .run(EmbeddedEngine.create().clock(() -> Instant.ofEpochMilli(clock.get())));
        return rows;
    }

    @Override
    public DataType<Reading> type() {
        return Reading_.TYPE;
    }

    @Override
    public boolean neverWaits() {
        return true;
    }

    @Override
    public Reader<Reading> open() {
        Iterator<Reading> next = readings.iterator();
        return out -> {
            if (!next.hasNext()) {
                return false;
            }
            Reading reading = next.next();
            clock.set(reading.timestamp());
            if (reading.id() != null) {
                out.collect(reading);
            }
            return true;
        };
    }
}
