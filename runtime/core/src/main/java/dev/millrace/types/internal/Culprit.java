package dev.millrace.types.internal;

import dev.millrace.InvalidValueException;
import dev.millrace.spi.codec.Cell;
import dev.millrace.spi.codec.Codec;
import dev.millrace.spi.codec.Output;
import dev.millrace.spi.codec.RowCodec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds the part of a value that could not be written or copied, by trying each part again. Codecs thus keep no path,
 * and a sound value pays nothing. The search stops at a recursive reference, so a cycle ends it.
 */
public final class Culprit {
    private record Part(String name, Cell<?> cell, Collection<?> values) {}

    private Culprit() {}

    /** The failure to write a value, with the path to its cause. */
    public static InvalidValueException ofWrite(Cell<?> cell, Object value, RuntimeException failure) {
        return find(cell, value, failure, (codec, part) -> codec.write(part, new Output()));
    }

    /** The failure to copy a value, with the path to its cause. */
    public static InvalidValueException ofCopy(Cell<?> cell, Object value, RuntimeException failure) {
        return find(cell, value, failure, Codec::copy);
    }

    @SuppressWarnings("unchecked") // a value of another class is what is searched for
    private static InvalidValueException find(
            Cell<?> cell, Object value, RuntimeException failure, BiConsumer<Codec<Object>, Object> operation) {
        if (!cell.javaClass().isInstance(value)) {
            return Cell.wrongClass(cell.javaClass(), value);
        }
        for (Part part : partsIfAny(cell.codec(), value)) {
            for (Object each : part.values()) {
                if (each == null) {
                    continue;
                }
                try {
                    operation.accept((Codec<Object>) part.cell().codec(), each);
                } catch (InvalidValueException | ClassCastException e) {
                    return find(part.cell(), each, e, operation).within(part.name());
                }
            }
        }
        return failure instanceof InvalidValueException invalid
                ? invalid
                : new InvalidValueException(failure.toString(), failure);
    }

    private static List<Part> partsIfAny(Codec<?> codec, Object value) {
        try {
            return parts(codec, value);
        } catch (InvalidValueException | ClassCastException e) {
            // A value that cannot be taken apart is itself the cause.
            return List.of();
        }
    }

    @SuppressWarnings("unchecked") // the value is of the codec's class
    private static List<Part> parts(Codec<?> codec, @Nullable Object value) {
        if (value == null) {
            return List.of();
        } else if (codec instanceof RowCodec<?> row) {
            List<Part> fields = new ArrayList<>();
            for (int i = 0; i < row.fields().size(); i++) {
                Object field = ((RowCodec<Object>) row).get(value, i);
                fields.add(new Part(row.fields().names().get(i), row.fields().cell(i), Collections.singleton(field)));
            }
            return fields;
        } else if (codec instanceof CollectionCodec<?> collection) {
            return List.of(new Part("[]", collection.element(), (Collection<?>) value));
        } else if (codec instanceof ObjectArrayCodec<?> array) {
            return List.of(new Part("[]", array.element(), Arrays.asList((Object[]) value)));
        } else if (codec instanceof MapCodec<?, ?> map) {
            Map<?, ?> entries = (Map<?, ?>) value;
            return List.of(
                    new Part("[key]", map.keys(), entries.keySet()),
                    new Part("[value]", map.values(), entries.values()));
        } else if (codec instanceof OptionalCodec<?, ?> optional) {
            return parts(optional.content().codec(), ((OptionalCodec<Object, ?>) optional).unwrap(value));
        } else if (codec instanceof MappedCodec<?, ?> mapped) {
            return parts(mapped.stored(), ((MappedCodec<Object, ?>) mapped).to().apply(value));
        }
        return List.of();
    }
}
