package dev.millrace.types.internal;

import dev.millrace.InvalidValueException;
import dev.millrace.spi.codec.Codec;
import dev.millrace.spi.codec.Mapping;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Period;
import java.time.YearMonth;

/** Classes that carry a SQL type in place of its default class, and are stored as that class is. */
public final class Bridges {
    private static final int NANOS_PER_MILLI = 1_000_000;

    private Bridges() {}

    /** A class that is what its {@code toString} says. */
    public static <T> Codec<T> text(int maxLength, Mapping<String, T> parse) {
        return new MappedCodec<>(new StringCodec(maxLength), T::toString, parse);
    }

    public static Codec<Character> character(int maxLength) {
        return text(maxLength, text -> {
            if (text.length() != 1) {
                throw new InvalidValueException("'" + text + "' is not one char");
            }
            return text.charAt(0);
        });
    }

    /** Not {@link #text}: beyond the year 9999, a YearMonth prints what it cannot parse. */
    public static Codec<YearMonth> yearMonth(int maxLength) {
        return new MappedCodec<>(
                new StringCodec(maxLength),
                (YearMonth value) -> (value.getYear() > 9999 ? "+" : "") + value,
                YearMonth::parse);
    }

    public static Codec<BigInteger> bigInteger(int precision, int scale) {
        if (scale != 0) {
            throw new IllegalArgumentException("A BigInteger has no fractional digits");
        }
        return new MappedCodec<BigInteger, BigDecimal>(new DecimalCodec(precision, 0), BigDecimal::new, value -> {
            // Checked first, as damaged bytes could hold an exponent that takes gigabytes to spell out.
            if (value.scale() != 0) {
                throw new InvalidValueException("a BigInteger has the scale " + value.scale());
            }
            return value.unscaledValue();
        });
    }

    public static Codec<Long> epochMillis(int precision) {
        return new MappedCodec<>(new Temporals.OfInstant(precision), Instant::ofEpochMilli, Instant::toEpochMilli);
    }

    public static Codec<Integer> epochSeconds() {
        return new MappedCodec<Integer, Instant>(
                new Temporals.OfInstant(0), Instant::ofEpochSecond, value -> Math.toIntExact(value.getEpochSecond()));
    }

    public static Codec<Integer> epochDays() {
        return new MappedCodec<Integer, LocalDate>(
                new Temporals.OfDate(), LocalDate::ofEpochDay, value -> Math.toIntExact(value.toEpochDay()));
    }

    public static Codec<Integer> millisOfDay(int precision) {
        return new MappedCodec<Integer, LocalTime>(
                new Temporals.OfTime(precision), millis -> timeOfDay((long) millis * NANOS_PER_MILLI), value ->
                        (int) (value.toNanoOfDay() / NANOS_PER_MILLI));
    }

    public static Codec<Long> nanosOfDay(int precision) {
        return new MappedCodec<>(new Temporals.OfTime(precision), Bridges::timeOfDay, LocalTime::toNanoOfDay);
    }

    private static LocalTime timeOfDay(long nanos) {
        if (nanos < 0 || nanos > LocalTime.MAX.toNanoOfDay()) {
            throw new InvalidValueException(Duration.ofNanos(nanos) + " after midnight is not a time of day");
        }
        return LocalTime.ofNanoOfDay(nanos);
    }

    @SuppressWarnings("JavaPeriodGetDays")
    public static Codec<Integer> months(Codec<Period> periods) {
        return new MappedCodec<Integer, Period>(
                periods, months -> Period.ofMonths(months).normalized(), value -> {
                    if (value.getDays() != 0) {
                        throw new InvalidValueException(value + " is not a whole number of months");
                    }
                    return Math.toIntExact(value.toTotalMonths());
                });
    }
}
