package dev.millrace.io;

import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.millrace.JobException;
import dev.millrace.pipeline.Flow;
import dev.millrace.types.DataType;
import dev.millrace.types.DataTypes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;

/** Writes a file, and reads it in a job. */
abstract class CsvFixture {
    @TempDir
    Path folder;

    Path file() {
        return folder.resolve("in.csv");
    }

    <T> CsvSource<T> csv(DataType<T> type, String text) throws IOException {
        return Csv.source(Files.writeString(file(), text), type);
    }

    CsvSource<?> csv(String fields, String text) throws IOException {
        return csv(DataTypes.of("ROW<" + fields + ">"), text);
    }

    static List<Object> rows(CsvSource<?> source) {
        return List.copyOf(Flow.from(source).toList());
    }

    String failure(CsvSource<?> source) {
        return assertThrows(JobException.class, () -> rows(source)).getMessage().replace(file().toString(), "in.csv");
    }
}
