package dev.millrace.io;

import dev.millrace.spi.Source;
import dev.millrace.spi.codec.RowCodec;
import dev.millrace.types.DataType;
import java.io.IOException;
import java.io.Reader;
import java.io.Serializable;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/** A CSV file as a source, from {@link Csv#source}. It is immutable: each option gives a new source. */
public final class CsvSource<T> implements Source<T> {
    private static final long serialVersionUID = 1;

    private final transient Path file;
    private final DataType<T> type;
    private final RowCodec<T> codec;
    private final Header header;
    private final char separator;

    CsvSource(Path file, DataType<T> type, Header header, char separator) {
        this.file = Objects.requireNonNull(file, "file");
        this.type = type;
        this.codec = flatCodec(type);
        this.header = header;
        this.separator = separator;
    }

    /** A pipe, unlike a file, may keep its reader waiting. */
    @Override
    public boolean neverWaits() {
        return Files.isRegularFile(file);
    }

    private static <T> RowCodec<T> flatCodec(DataType<T> type) {
        if (!(type.cell().codec() instanceof RowCodec<T> codec)
                || codec.fields().size() == 0) {
            throw new IllegalArgumentException("CSV is read into a ROW with fields, not into " + type);
        }
        for (int field = 0; field < codec.fields().size(); field++) {
            if (!codec.fields().cell(field).codec().isParsable()) {
                throw new IllegalArgumentException("The field "
                        + codec.fields().names().get(field)
                        + " cannot be read from CSV, as " + type.children().get(field)
                        + " has no text form. Read it as a STRING, and convert it in a later step");
            }
        }
        return codec;
    }

    /** The first row is a header, and must name every field. */
    public CsvSource<T> withHeader() {
        return new CsvSource<>(file, type, Header.PRESENT, separator);
    }

    /** The first row is data, whatever it looks like. */
    public CsvSource<T> withoutHeader() {
        return new CsvSource<>(file, type, Header.ABSENT, separator);
    }

    /**
     * Cells are separated by this character, such as a semicolon or a tab, and not by commas.
     *
     * @throws IllegalArgumentException if it is a quote or a line break
     */
    public CsvSource<T> withSeparator(char separator) {
        if (separator == '"' || separator == '\n' || separator == '\r') {
            throw new IllegalArgumentException("A quote or a line break cannot separate cells");
        }
        return new CsvSource<>(file, type, header, separator);
    }

    @Override
    public DataType<T> type() {
        return type;
    }

    @Override
    public Reader<T> open() throws IOException {
        CsvCursor cursor = CsvCursor.open(file, separator);
        try {
            return new CsvRows<>(cursor, type, codec, header);
        } catch (RuntimeException e) {
            cursor.close();
            throw e;
        }
    }

    /** A {@link Path} is not serializable. */
    private Object writeReplace() {
        return new Shipped<>(file.toUri(), type, header, separator);
    }

    private record Shipped<T>(URI file, DataType<T> type, Header header, char separator) implements Serializable {
        private Object readResolve() {
            return new CsvSource<>(Path.of(file), type, header, separator);
        }
    }
}
