package dev.millrace.types.internal;

import dev.millrace.spi.codec.Input;
import dev.millrace.spi.codec.Output;
import dev.millrace.spi.codec.RowCodec;
import java.time.Duration;
import java.time.Period;

/** The codecs of the two families of interval. */
public final class Intervals {
    private Intervals() {}

    /** Durations, which truncate towards zero to whole units, or to {@code precision} digits of a second. */
    public record OfDuration(int secondsPerUnit, int precision) implements TextualCodec<Duration> {
        @Override
        public void write(Duration value, Output out) {
            Temporals.writeSeconds(value.getSeconds(), value.getNano(), out);
        }

        @Override
        public Duration read(Input in) {
            return Duration.ofSeconds(in.readLong(), Temporals.nanos(in.readInt()));
        }

        @Override
        public int hash(Duration value) {
            return Temporals.hashSeconds(value.getSeconds(), value.getNano());
        }

        @Override
        public boolean hasKeyEquality() {
            return true;
        }

        @Override
        public boolean isConstrained() {
            return precision < 9;
        }

        @Override
        public Duration conform(Duration value) {
            // A negative duration is held as negative seconds and positive nanoseconds.
            boolean borrows = value.isNegative() && value.getNano() > 0;
            long seconds = borrows ? value.getSeconds() + 1 : value.getSeconds();
            int nanos = borrows ? value.getNano() - 1_000_000_000 : value.getNano();
            Duration excess = Duration.ofSeconds(seconds % secondsPerUnit, Temporals.excessNanos(nanos, precision));
            return value.minus(excess);
        }

        @Override
        public Duration parse(String text) {
            return Duration.parse(text.strip());
        }
    }

    /** Periods. SQL has no place for their days, which are kept all the same. Twelve months are one key with a year. */
    @SuppressWarnings("JavaPeriodGetDays")
    public record OfPeriod() implements TextualCodec<Period> {
        @Override
        public void write(Period value, Output out) {
            out.writeInt(value.getYears());
            out.writeInt(value.getMonths());
            out.writeInt(value.getDays());
        }

        @Override
        public Period read(Input in) {
            return Period.of(in.readInt(), in.readInt(), in.readInt());
        }

        @Override
        public int hash(Period value) {
            return RowCodec.mix(Long.hashCode(value.toTotalMonths()), value.getDays());
        }

        @Override
        public boolean same(Period a, Period b) {
            return a.toTotalMonths() == b.toTotalMonths() && a.getDays() == b.getDays();
        }

        @Override
        public Period parse(String text) {
            return Period.parse(text.strip());
        }
    }
}
