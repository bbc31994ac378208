package dev.millrace.types;

import dev.millrace.CorruptDataException;
import dev.millrace.InvalidValueException;
import dev.millrace.spi.codec.Cell;
import dev.millrace.spi.codec.Codec;
import dev.millrace.spi.codec.Input;
import dev.millrace.spi.codec.Output;
import dev.millrace.types.internal.Culprit;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Turns the values of a {@link DataType} into bytes and back, unchanged. It is stateless, so threads may share one. */
public final class Serializer<T> implements Serializable {
    private static final long serialVersionUID = 1;

    /** Naming the field of a failure writes the value again, which could exhaust the heap for a larger one. */
    private static final int MAX_SEARCHED_BYTES = 1 << 26;

    private final Cell<T> cell;
    private final Codec<T> codec;
    private final boolean nullable;
    private final boolean immutable;

    Serializer(Cell<T> cell) {
        this.cell = cell;
        this.codec = cell.codec();
        this.nullable = cell.nullable();
        this.immutable = cell.codec().isImmutable();
    }

    /** Returns the bytes of a value, or throws {@link InvalidValueException} if it could not be read back whole. */
    public byte[] toBytes(@Nullable T value) {
        Output out = new Output();
        write(value, out);
        return out.toByteArray();
    }

    /** Returns the value that is exactly these bytes, or throws {@link CorruptDataException}. */
    public T fromBytes(byte[] bytes) {
        Input in = new Input(bytes);
        T value = read(in);
        if (in.remaining() > 0) {
            throw new CorruptDataException(in.remaining() + " are left over after the value");
        }
        return value;
    }

    /** As {@link #toBytes}, but appends to a buffer that the caller may reuse. */
    public void write(@Nullable T value, Output out) {
        // Not through the cell, whose calls all the fields of all types share: the JIT compiler binds this one.
        if (value == null) {
            cell.write(null, out);
            return;
        }
        if (nullable) {
            out.writeBoolean(true);
        }
        try {
            codec.write(value, out);
        } catch (InvalidValueException | ClassCastException e) {
            throw out.size() > MAX_SEARCHED_BYTES ? e : Culprit.ofWrite(cell, value, e);
        }
    }

    /** As {@link #fromBytes}, but reads the next of several values. It is null only where null was written. */
    @SuppressWarnings("NullAway") // a T may be null exactly when the data type is nullable
    public T read(Input in) {
        try {
            return nullable && !in.readBoolean() ? null : codec.read(in);
        } catch (CorruptDataException e) {
            throw e;
        } catch (RuntimeException e) {
            // A constructor, the user's or the JDK's, has refused what the bytes hold.
            throw new CorruptDataException(e.toString(), e);
        }
    }

    /** A value that shares nothing mutable with this one. An immutable value is its own copy. */
    @SuppressWarnings("NullAway") // only null gives null
    public T copy(@Nullable T value) {
        if (immutable || value == null) {
            return value;
        }
        try {
            return codec.copy(value);
        } catch (InvalidValueException | ClassCastException e) {
            throw Culprit.ofCopy(cell, value, e);
        }
    }
}
