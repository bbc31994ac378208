package dev.millrace.types;

import dev.millrace.types.internal.PairCodec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One entry of a changelog. */
public record Change<T extends @Nullable Object>(RowKind kind, T row) {
    /** The type of the changes to rows of a type. */
    public static <T> DataType<Change<T>> type(DataType<T> row) {
        DataType<RowKind> kind = TypeFactory.enumeration(RowKind.class).notNull();
        return TypeFactory.<Change<T>>row(
                        Change.class,
                        List.of(DataTypes.FIELD("kind", kind), DataTypes.FIELD("row", row)),
                        fields -> new PairCodec<Change<T>, RowKind, T>(fields, Change::kind, Change::row, Change::new))
                .notNull();
    }

    @Override
    public String toString() {
        return kind + "[" + row + "]";
    }
}
