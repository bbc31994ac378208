package dev.millrace.io;

import dev.millrace.MillraceException;
import dev.millrace.function.Collector;
import dev.millrace.spi.Source;
import dev.millrace.spi.codec.RowCodec;
import dev.millrace.types.DataType;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;

/** One pass over a CSV file. The first row settles which column holds which field. */
final class CsvRows<T> implements Source.Reader<T> {
    private final CsvCursor cursor;
    private final RowCodec<T> codec;
    private final List<String> names;
    private final boolean hasHeader;
    private final int width;
    private final CsvFields fields;

    /** Whether the cursor is on a first row that turned out to be data. */
    private boolean pending;

    /** Whether that row may yet be a header, of which every name is wrong. */
    private final boolean guessed;

    CsvRows(CsvCursor cursor, DataType<T> type, RowCodec<T> codec, Header header) {
        this.cursor = cursor;
        this.codec = codec;
        this.names = codec.fields().names();
        if (header == Header.ABSENT) {
            cursor.nameColumns(names);
        }
        boolean hasRows = cursor.next();
        ColumnNames found = new ColumnNames(names, hasRows && header != Header.ABSENT ? cursor.cells() : List.of());
        this.hasHeader = hasRows && (header == Header.PRESENT || found.missing().size() < names.size());
        this.pending = hasRows && !hasHeader;
        this.guessed = header == Header.DETECTED;
        this.width = hasHeader ? cursor.cells().size() : names.size();
        this.fields = new CsvFields(
                cursor,
                type,
                hasHeader ? byName(found) : IntStream.range(0, width).toArray());
        cursor.nameColumns(hasHeader ? cursor.cells() : names);
    }

    private int[] byName(ColumnNames found) {
        if (!found.missing().isEmpty()) {
            String problem = "has no column for " + String.join(", ", found.missing()) + separatorHint();
            throw cursor.rowProblem(
                    guessed
                            ? row() + " looks like a header, but " + problem
                                    + ". Correct it and use withHeader(), or use withoutHeader() if it is data"
                            : "the header " + row() + " " + problem,
                    null);
        }
        int[] columns = new int[names.size()];
        for (int field = 0; field < columns.length; field++) {
            List<Integer> named = found.columnsOf(field);
            if (named.size() > 1) {
                throw cursor.rowProblem(
                        "columns " + (named.get(0) + 1) + " and " + (named.get(1) + 1) + " both name the field "
                                + names.get(field),
                        null);
            }
            columns[field] = named.get(0);
        }
        return columns;
    }

    @Override
    public boolean read(Collector<T> out) {
        if (pending) {
            pending = false;
            out.collect(firstRow());
        } else if (cursor.next()) {
            out.collect(currentRow());
        } else {
            return false;
        }
        return true;
    }

    private T firstRow() {
        try {
            return currentRow();
        } catch (MillraceException e) {
            if (!guessed || cursor.cells().stream().anyMatch(CsvRows::startsWithDigit)) {
                throw e;
            }
            throw Messages.failure(
                    e.getMessage() + ". If this row is a header, it has no column for " + String.join(", ", names)
                            + "; withHeader() or withoutHeader() says which it is",
                    e.getCause());
        }
    }

    private static boolean startsWithDigit(String cell) {
        return !cell.isEmpty() && Character.isDigit(cell.charAt(0));
    }

    private T currentRow() {
        int size = cursor.cells().size();
        if (size != width) {
            String expected = hasHeader
                    ? "the header has " + width
                    : "the type has " + Messages.count(width, "field") + " (" + String.join(", ", names) + ")";
            throw cursor.rowProblem(
                    row() + " has " + Messages.count(size, "cell") + ", but " + expected + separatorHint(), null);
        }
        return fields.create(codec);
    }

    private String row() {
        return Messages.quote(String.join(",", cursor.cells()));
    }

    private String separatorHint() {
        String first = cursor.cell(0);
        return first.contains(";") || first.contains("\t") || first.contains("|") ? ". Only commas separate cells" : "";
    }

    @Override
    public void close() throws IOException {
        cursor.close();
    }
}
