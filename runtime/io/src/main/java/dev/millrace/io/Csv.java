package dev.millrace.io;

import dev.millrace.types.DataType;
import java.nio.file.Path;

/** Comma-separated values in UTF-8. */
public final class Csv {
    private Csv() {}

    /**
     * The rows of a file, which is not opened until a job runs. If its first row names every field, that is the header
     * and columns bind by name. If it names none, they bind by position.
     *
     * @throws IllegalArgumentException if the type is not a ROW, or has a field that has no text form
     */
    public static <T> CsvSource<T> source(Path file, DataType<T> type) {
        return new CsvSource<>(file, type, Header.DETECTED, ',');
    }
}
