package dev.millrace.io;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Which fields the names of a header stand for. Letter case, spaces and underscores count only to settle a tie. */
final class ColumnNames {
    private static final Pattern IGNORED = Pattern.compile("[\\s\\h_]");

    private final List<String> fields;
    private final List<List<Integer>> columnsByField = new ArrayList<>();

    ColumnNames(List<String> fields, List<String> header) {
        this.fields = fields;
        fields.forEach(field -> columnsByField.add(new ArrayList<>()));
        List<String> looseFields = fields.stream().map(ColumnNames::loose).toList();
        for (int column = 0; column < header.size(); column++) {
            int field = fields.indexOf(header.get(column));
            if (field < 0) {
                field = onlyIndexOf(looseFields, loose(header.get(column)));
            }
            if (field >= 0) {
                columnsByField.get(field).add(column);
            }
        }
    }

    private static String loose(String name) {
        return IGNORED.matcher(name).replaceAll("").toLowerCase(Locale.ROOT);
    }

    private static int onlyIndexOf(List<String> names, String name) {
        int index = names.indexOf(name);
        return index == names.lastIndexOf(name) ? index : -1;
    }

    /** The positions of the columns that name a field. */
    List<Integer> columnsOf(int field) {
        return columnsByField.get(field);
    }

    /** The fields that no column names. */
    List<String> missing() {
        return IntStream.range(0, fields.size())
                .filter(field -> columnsOf(field).isEmpty())
                .mapToObj(fields::get)
                .toList();
    }
}
