package dev.millrace.spi.call;

import dev.millrace.InvalidValueException;
import dev.millrace.function.Collector;
import dev.millrace.function.RetractableCollector;
import dev.millrace.spi.KeySelector;
import dev.millrace.types.DataType;
import dev.millrace.types.DataTypes;
import java.util.Arrays;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Small steps that the generated calls of all functions share. */
public final class Calls {
    private Calls() {}

    /** A collector that admits each row that a function emits. */
    public static <R> Collector<R> admitting(DataType<R> type, Collector<R> out) {
        return row -> out.collect(type.admit(row));
    }

    /** A collector that admits each row that a function emits or retracts. */
    public static <R> RetractableCollector<R> admitting(DataType<R> type, RetractableCollector<R> out) {
        return new RetractableCollector<>() {
            @Override
            public void collect(R row) {
                out.collect(type.admit(row));
            }

            @Override
            public void retract(R row) {
                out.retract(type.admit(row));
            }
        };
    }

    /** Checks what {@code createAccumulator} returned. */
    public static <A> A created(@Nullable A accumulator) {
        if (accumulator == null) {
            throw new InvalidValueException("it returned null, not an accumulator");
        }
        return accumulator;
    }

    /** The type of a result that is NULL whenever one of these arguments is. */
    public static <R> DataType<R> nullableWith(DataType<R> type, KeySelector<?, ?>... arguments) {
        return Stream.of(arguments).anyMatch(argument -> argument.type().isNullable()) ? type.nullable() : type;
    }

    /** Refuses to pass a time that a number carries to a parameter that would read the number in another unit. */
    public static void requireUnit(String parameter, DataType<?> type, KeySelector<?, ?>... arguments) {
        for (KeySelector<?, ?> argument : arguments) {
            DataType<?> given = argument.type();
            boolean isPlainNumber = DataTypes.of(given.logicalType()).javaClass() == given.javaClass();
            if (!isPlainNumber
                    && (given.javaClass() != type.javaClass()
                            || given.logicalType().kind() != type.logicalType().kind())) {
                throw new IllegalArgumentException(
                        "%s takes %s as a %s, and would misread %s as a %s. Convert the column with Column.of"
                                .formatted(
                                        parameter,
                                        type.nullable(),
                                        type.javaClass().getSimpleName(),
                                        given.nullable(),
                                        given.javaClass().getSimpleName()));
            }
        }
    }

    /** Admits each value of an array, in place. */
    public static <V> V[] admitAll(DataType<V> type, V[] arguments) {
        Arrays.setAll(arguments, i -> type.admit(arguments[i]));
        return arguments;
    }

    /** As {@link #admitAll(DataType, Object[])}, for times that are carried by {@code long}. */
    public static long[] admitAll(DataType<Long> type, long[] arguments) {
        Arrays.setAll(arguments, i -> type.admit(arguments[i]));
        return arguments;
    }

    /** As {@link #admitAll(DataType, Object[])}, for times that are carried by {@code int}. */
    public static int[] admitAll(DataType<Integer> type, int[] arguments) {
        Arrays.setAll(arguments, i -> type.admit(arguments[i]));
        return arguments;
    }

    /** Copies each value of an array, in place. */
    @SuppressWarnings("NullAway") // only null is copied as null
    public static <V> V[] copyAll(DataType<V> type, V[] arguments) {
        Arrays.setAll(arguments, i -> type.cell().copy(arguments[i]));
        return arguments;
    }

    /** An array of a generic type, which Java cannot create as such. */
    @SuppressWarnings("unchecked") // the caller made it of the erasure of V
    public static <V> V[] array(Object[] values) {
        return (V[]) values;
    }

    /** Checks the length of what a vectorized function returned, which is negative for null. */
    public static void requireResults(int results, int rows) {
        if (results != rows) {
            throw new InvalidValueException(
                    "it returned " + (results < 0 ? "null" : results + " results") + " for " + rows + " rows");
        }
    }
}
