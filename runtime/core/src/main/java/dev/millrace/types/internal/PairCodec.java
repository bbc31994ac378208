package dev.millrace.types.internal;

import dev.millrace.spi.codec.FieldSource;
import dev.millrace.spi.codec.Mapping;
import dev.millrace.spi.codec.RowCodec;
import dev.millrace.spi.codec.RowFields;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** The codec of a final class of two fields, for the runtime's own small records. */
public final class PairCodec<T, A, B> extends RowCodec<T> {
    private static final long serialVersionUID = 1;

    /** Builds the class. */
    @FunctionalInterface
    public interface Constructor<T, A, B> extends Serializable {
        T create(A first, B second);
    }

    private final Mapping<T, A> first;
    private final Mapping<T, B> second;
    private final Constructor<T, A, B> constructor;

    public PairCodec(RowFields fields, Mapping<T, A> first, Mapping<T, B> second, Constructor<T, A, B> constructor) {
        super(fields, true);
        this.first = first;
        this.second = second;
        this.constructor = constructor;
    }

    @Override
    public @Nullable Object get(T row, int field) {
        return field == 0 ? first.apply(row) : second.apply(row);
    }

    @Override
    @SuppressWarnings({"unchecked", "NullAway"}) // the cells of the fields vouch for class and nullness
    public T create(FieldSource source) {
        return constructor.create((A) source.get(0), (B) source.get(1));
    }
}
