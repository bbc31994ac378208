package dev.millrace.types;

import dev.millrace.types.LogicalType.Field;
import dev.millrace.types.LogicalType.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Reads a type string by recursive descent. */
final class TypeParser {
    private static final String NAMES =
            "BOOLEAN TINYINT SMALLINT INT INTEGER BIGINT FLOAT DOUBLE DECIMAL NUMERIC STRING"
                    + " CHAR VARCHAR BYTES BINARY VARBINARY DATE TIME TIMESTAMP TIMESTAMP_LTZ INTERVAL ARRAY MULTISET MAP ROW"
                    + " LIST_VIEW MAP_VIEW";

    private final String text;
    private int position;
    private int depth;

    TypeParser(String text) {
        this.text = text;
    }

    LogicalType parse() {
        LogicalType type = type();
        if (skipSpace() < text.length()) {
            throw expected("the end");
        }
        return type;
    }

    private LogicalType type() {
        LogicalType.checkDepth(++depth);
        LogicalType type = nullability(base());
        while (at("ARRAY") || at("MULTISET")) {
            type = nullability(LogicalType.container(Kind.valueOf(keyword()), List.of(type)));
        }
        depth--;
        return type;
    }

    private LogicalType nullability(LogicalType type) {
        if (accept("NOT")) {
            expect("NULL");
            return type.notNull();
        }
        accept("NULL");
        return type;
    }

    private LogicalType base() {
        int start = skipSpace();
        String name = keyword();
        return switch (name) {
            case "NULL", "BOOLEAN", "TINYINT", "SMALLINT", "INT", "BIGINT", "FLOAT", "DATE" ->
                LogicalType.plain(Kind.valueOf(name));
            case "INTEGER" -> LogicalType.plain(Kind.INT);
            case "DOUBLE" -> {
                accept("PRECISION");
                yield LogicalType.plain(Kind.DOUBLE);
            }
            case "DECIMAL", "DEC", "NUMERIC" -> decimal();
            case "STRING" -> LogicalType.sized(Kind.VARCHAR, LogicalType.MAX_LENGTH);
            case "BYTES" -> LogicalType.sized(Kind.VARBINARY, LogicalType.MAX_LENGTH);
            case "CHAR", "VARCHAR", "BINARY", "VARBINARY" -> LogicalType.sized(Kind.valueOf(name), precision(1));
            case "TIME" -> {
                int precision = precision(0);
                withoutTimeZone();
                yield LogicalType.timed(Kind.TIME, precision);
            }
            case "TIMESTAMP" -> timestamp();
            case "TIMESTAMP_LTZ" -> LogicalType.timed(Kind.TIMESTAMP_LTZ, precision(6));
            case "INTERVAL" -> {
                Resolution from = resolution();
                yield accept("TO") ? LogicalType.interval(from, resolution()) : LogicalType.interval(from);
            }
            case "ARRAY", "MULTISET", "MAP", "LIST_VIEW", "MAP_VIEW" -> container(Kind.valueOf(name));
            case "ROW" -> row();
            case "RECURSIVE" -> {
                expect("(");
                String className = quoted("'");
                expect(")");
                yield LogicalType.recursive(className);
            }
            default -> {
                position = start;
                throw new IllegalArgumentException(
                        expected("the name of a type").getMessage() + nearMiss(name));
            }
        };
    }

    /** Suggests the name that differs from a word in one place only: by a letter, or by two if it is long. */
    private static String nearMiss(String word) {
        for (String name : NAMES.split(" ", -1)) {
            int shorter = Math.min(word.length(), name.length());
            int head = 0;
            while (head < shorter && word.charAt(head) == name.charAt(head)) {
                head++;
            }
            int slack = name.length() > 5 ? 2 : 1;
            int tail = Math.max(0, Math.max(word.length(), name.length()) - head - slack);
            if (head + tail <= shorter && word.endsWith(name.substring(name.length() - tail))) {
                return ". Did you mean " + name + "?";
            }
        }
        return "";
    }

    private LogicalType decimal() {
        if (!accept("(")) {
            return LogicalType.decimal(10, 0);
        }
        int precision = number();
        int scale = accept(",") ? number() : 0;
        expect(")");
        return LogicalType.decimal(precision, scale);
    }

    private LogicalType timestamp() {
        int precision = precision(6);
        if (!accept("WITH")) {
            withoutTimeZone();
            return LogicalType.timed(Kind.TIMESTAMP, precision);
        }
        Kind kind = accept("LOCAL") ? Kind.TIMESTAMP_LTZ : Kind.TIMESTAMP_TZ;
        expect("TIME");
        expect("ZONE");
        return LogicalType.timed(kind, precision);
    }

    private void withoutTimeZone() {
        if (accept("WITHOUT")) {
            expect("TIME");
            expect("ZONE");
        }
    }

    private Resolution resolution() {
        for (Resolution.Unit unit : Resolution.Unit.values()) {
            if (accept(unit.name())) {
                return new Resolution(unit, precision(unit.byDefault().precision()));
            }
        }
        throw expected("YEAR, MONTH, DAY, HOUR, MINUTE or SECOND");
    }

    private LogicalType container(Kind kind) {
        expect("<");
        List<LogicalType> children = new ArrayList<>();
        do {
            children.add(type());
        } while (accept(","));
        expect(">");
        return LogicalType.container(kind, children);
    }

    private LogicalType row() {
        String close = accept("(") ? ")" : ">";
        if (close.equals(">")) {
            expect("<");
        }
        List<Field> fields = new ArrayList<>();
        if (!at(close)) {
            do {
                fields.add(new Field(fieldName(), type(), at("'") ? quoted("'") : null));
            } while (accept(","));
        }
        expect(close);
        return LogicalType.row(fields);
    }

    private String fieldName() {
        if (at("`")) {
            return quoted("`");
        }
        if (!atWord()) {
            throw expected("the name of a field");
        }
        return next();
    }

    private int precision(int usual) {
        if (!accept("(")) {
            return usual;
        }
        int precision = number();
        expect(")");
        return precision;
    }

    private int number() {
        try {
            int number = Integer.parseInt(peek());
            next();
            return number;
        } catch (NumberFormatException e) {
            throw expected("a number up to " + Integer.MAX_VALUE);
        }
    }

    /** Text between two marks, in which a doubled mark stands for one. */
    private String quoted(String mark) {
        expect(mark);
        StringBuilder content = new StringBuilder();
        while (true) {
            int end = text.indexOf(mark, position);
            if (end < 0) {
                position = text.length();
                throw expected("a closing " + mark);
            }
            content.append(text, position, end);
            position = end + 1;
            if (!text.startsWith(mark, position)) {
                return content.toString();
            }
            content.append(mark);
            position++;
        }
    }

    private String keyword() {
        return next().toUpperCase(Locale.ROOT);
    }

    private void expect(String token) {
        if (!accept(token)) {
            throw expected("'" + token + "'");
        }
    }

    private boolean accept(String token) {
        boolean found = at(token);
        if (found) {
            next();
        }
        return found;
    }

    private boolean at(String token) {
        return peek().equalsIgnoreCase(token);
    }

    private boolean atWord() {
        return skipSpace() < text.length() && Character.isJavaIdentifierPart(text.charAt(position));
    }

    private String next() {
        String token = peek();
        position += token.length();
        return token;
    }

    /** The next word or symbol, which is empty at the end. */
    private String peek() {
        if (!atWord()) {
            return text.substring(position, Math.min(position + 1, text.length()));
        }
        int end = position;
        while (end < text.length() && Character.isJavaIdentifierPart(text.charAt(end))) {
            end++;
        }
        return text.substring(position, end);
    }

    private int skipSpace() {
        while (position < text.length() && Character.isWhitespace(text.charAt(position))) {
            position++;
        }
        return position;
    }

    private IllegalArgumentException expected(String what) {
        String found = peek();
        return new IllegalArgumentException("Expected " + what + " at position " + (position + 1)
                + " of the type string, but found " + (found.isEmpty() ? "its end" : "'" + found + "'"));
    }
}
