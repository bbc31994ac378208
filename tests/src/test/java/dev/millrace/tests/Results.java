package dev.millrace.tests;

import dev.millrace.pipeline.Flow;
import dev.millrace.pipeline.Table;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.List;

/** Runs a pipeline, and gives its rows as text. */
public final class Results {
    private Results() {}

    public static <T> List<String> rows(Flow<T> flow) {
        return flow.toList().stream().map(flow.type().cell()::format).toList();
    }

    public static <T> List<String> rows(Table<T> table) {
        return table.toList().stream().map(table.type().cell()::format).toList();
    }

    public static <T> List<String> changes(Table<T> table) {
        return table.changes().toList().stream()
                .map(change -> change.kind() + table.type().cell().format(change.row()))
                .toList();
    }

    /** The object as a cluster would receive it. */
    @SuppressWarnings({"unchecked", "BanSerializableRead"})
    public static <T> T shipped(T object) throws IOException, ClassNotFoundException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(object);
        }
        return (T) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    }
}
