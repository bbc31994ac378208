package dev.millrace.types.internal;

import dev.millrace.CorruptDataException;
import dev.millrace.InvalidValueException;
import dev.millrace.spi.codec.Cell;
import dev.millrace.spi.codec.RowCodec;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What arrays, collections and maps do alike with the values that they hold. */
final class Elements {
    private Elements() {}

    static <E> int hashInOrder(Cell<E> cell, Collection<E> values) {
        int hash = 1;
        for (E value : values) {
            hash = RowCodec.mix(hash, cell.hash(value));
        }
        return hash;
    }

    static <E> int hashInAnyOrder(Cell<E> cell, Collection<E> values) {
        int hash = 0;
        for (E value : values) {
            hash += scramble(cell.hash(value));
        }
        return hash;
    }

    /** Keeps sums of hashes, such as those of {1, 4} and {2, 3}, from colliding. */
    static int scramble(int hash) {
        int mixed = RowCodec.mix(hash, 1);
        return mixed ^ (mixed >>> 15);
    }

    static <E> boolean sameInOrder(Cell<E> cell, Collection<E> a, Collection<E> b) {
        if (a.size() != b.size()) {
            return false;
        }
        Iterator<E> others = b.iterator();
        for (E value : a) {
            if (!cell.same(value, others.next())) {
                return false;
            }
        }
        return true;
    }

    /** Whether two collections hold the same keys, as often. */
    static <E> boolean sameInAnyOrder(Function<E, @Nullable Object> key, Collection<E> a, Collection<E> b) {
        if (a.size() != b.size()) {
            return false;
        }
        Map<@Nullable Object, Integer> counts = new HashMap<>();
        // Not a stream, whose frames would fill the stack at each level of a recursive value.
        for (E value : a) {
            counts.merge(key.apply(value), 1, Integer::sum);
        }
        for (E value : b) {
            if (counts.merge(key.apply(value), -1, Integer::sum) < 0) {
                return false;
            }
        }
        return true;
    }

    /** The values, each fitted to the cell, or null if all fit as they are. */
    @SuppressWarnings("ReferenceEquality") // conform returns the very value that needs no change
    static <E> @Nullable List<E> conform(Cell<E> cell, Collection<E> values, String path) {
        List<E> fitted = new ArrayList<>(values.size());
        boolean changed = false;
        try {
            for (E value : values) {
                E next = cell.conform(value);
                changed |= next != value;
                fitted.add(next);
            }
        } catch (InvalidValueException e) {
            throw e.within(path);
        }
        return changed ? fitted : null;
    }

    static <E> String format(Cell<E> cell, Collection<E> values) {
        StringJoiner text = new StringJoiner(", ", "[", "]");
        values.forEach(value -> text.add(cell.format(value)));
        return text.toString();
    }

    /**
     * How much room to make for a count that was read. Nested containers could each claim all the bytes that remain,
     * so a large one grows as its elements arrive.
     */
    static int initialCapacity(int count) {
        return Math.min(count, 1_024);
    }

    /** Refuses a set or map in which values that were apart have become one. */
    static void requireAllKept(int expected, int actual) {
        if (actual != expected) {
            throw new InvalidValueException(
                    "of " + expected + " distinct elements or keys only " + actual + " stay distinct");
        }
    }

    /** The failure for a container that extends one of the JDK's. */
    static InvalidValueException subclass(Object container, Class<?> plain) {
        return new InvalidValueException(container.getClass().getName() + " is a subclass of "
                + container.getClass().getSuperclass().getName()
                + ", and what it adds would be lost. Copy it into a plain "
                + plain.getSimpleName() + ", or give it a converter");
    }

    /** Whether a sorted container runs backwards. No order but the natural one and its reverse can be stored. */
    static boolean isReversed(@Nullable Comparator<?> order, Object container) {
        if (order == null || order.equals(Comparator.naturalOrder()) || order.equals(Comparator.reverseOrder())) {
            return Comparator.reverseOrder().equals(order);
        }
        throw new InvalidValueException(
                "a " + container.getClass().getSimpleName() + " has a comparator of its own, which cannot be stored."
                        + " Use the natural order or Comparator.reverseOrder(), with elements that are Comparable");
    }

    /** The order of a sorted container that was read. Elements that cannot be compared mean damaged bytes. */
    @SuppressWarnings("unchecked")
    static <E> @Nullable Comparator<E> order(boolean reversed) {
        return reversed ? (Comparator<E>) Comparator.reverseOrder() : null;
    }

    static void requireDeclared(Class<?> declared, Object container) {
        if (!declared.isInstance(container)) {
            throw new CorruptDataException("a " + declared.getSimpleName() + " is stored as a "
                    + container.getClass().getSimpleName());
        }
    }
}
