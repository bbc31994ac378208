package dev.millrace.spi.sql;

import dev.millrace.InvalidValueException;
import dev.millrace.types.DataType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.OffsetDateTime;
import java.time.Period;
import java.util.Arrays;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The operations of SQL that no Java operator performs. */
public final class Operations {
    private Operations() {}

    public static int compare(byte[] a, byte[] b) {
        return Arrays.compareUnsigned(a, b);
    }

    public static int compare(OffsetDateTime a, OffsetDateTime b) {
        return OffsetDateTime.timeLineOrder().compare(a, b);
    }

    public static int compare(Period a, Period b) {
        return Long.compare(a.toTotalMonths(), b.toTotalMonths());
    }

    public static <T extends Comparable<? super T>> int compare(T a, T b) {
        return a.compareTo(b);
    }

    /** The quotient, rounded half up to {@code scale} digits. */
    public static BigDecimal divide(BigDecimal a, BigDecimal b, int scale) {
        if (b.signum() == 0) {
            throw new ArithmeticException("Division by zero");
        }
        return a.divide(b, scale, RoundingMode.HALF_UP);
    }

    /** The decimal that a double prints as. */
    public static BigDecimal toDecimal(double value) {
        if (!Double.isFinite(value)) {
            throw new InvalidValueException(value + " does not fit a DECIMAL");
        }
        return BigDecimal.valueOf(value);
    }

    /** Admits a computed value to its type, naming its column if it does not fit. */
    public static <T> T fit(DataType<T> type, @Nullable T value, String column) {
        try {
            return type.admit(value);
        } catch (InvalidValueException e) {
            throw e.within(column);
        }
    }

    /** Counts a value in or out of the values of which MIN or MAX must find the next, once one is retracted. */
    public static <T> NavigableMap<T, Long> tally(NavigableMap<T, Long> counts, T value, long change) {
        counts.merge(value, change, (a, b) -> a + b == 0 ? null : a + b);
        return counts;
    }

    public static <T> NavigableMap<T, Long> newTally() {
        return new TreeMap<>();
    }

    public static <T> @Nullable T least(NavigableMap<T, Long> counts) {
        return counts.isEmpty() ? null : counts.firstKey();
    }

    public static <T> @Nullable T greatest(NavigableMap<T, Long> counts) {
        return counts.isEmpty() ? null : counts.lastKey();
    }
}
