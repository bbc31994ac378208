package dev.millrace.pipeline;

import dev.millrace.spi.Source;
import dev.millrace.types.DataType;
import dev.millrace.types.DataTypes;
import java.io.Reader;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows that are held in memory. Java serialization carries them as the bytes that their own serializer writes. */
record ListSource<T>(DataType<T> type, List<@Nullable T> rows) implements Source<T> {
    static <T> ListSource<T> of(DataType<T> type, List<? extends T> rows) {
        List<@Nullable T> copies = new ArrayList<>(rows.size());
        for (T row : rows) {
            copies.add(type.serializer().copy(row));
        }
        return new ListSource<>(type, copies);
    }

    @Override
    public Reader<T> open() {
        Iterator<T> remaining = rows.iterator();
        return out -> {
            if (remaining.hasNext()) {
                out.collect(remaining.next());
            }
            return remaining.hasNext();
        };
    }

    private Object writeReplace() {
        return new Shipped<>(type, DataTypes.ARRAY(type).serializer().toBytes(rows));
    }

    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record Shipped<T>(DataType<T> type, byte[] rows) implements Serializable {
        private Object readResolve() {
            return new ListSource<>(type, DataTypes.ARRAY(type).serializer().fromBytes(rows));
        }
    }

    @Override
    public boolean neverWaits() {
        return true;
    }
}
