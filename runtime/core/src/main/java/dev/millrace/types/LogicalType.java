package dev.millrace.types;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * A SQL type, apart from any Java class. Its {@link #toString} is a type string that {@link #parse} reads back. Build
 * one through {@link DataTypes}. The processor and the runtime share this class.
 */
public final class LogicalType implements Serializable {
    private static final long serialVersionUID = 1;

    /** How deeply types may nest. */
    public static final int MAX_DEPTH = 100;

    /** The length of STRING and BYTES. */
    public static final int MAX_LENGTH = Integer.MAX_VALUE;

    /** The most digits that a DECIMAL holds. */
    public static final int MAX_DIGITS = 38;

    /** What a type is, less its parameters. STRING is the longest VARCHAR, and BYTES the longest VARBINARY. */
    public enum Kind {
        NULL,
        BOOLEAN,
        TINYINT,
        SMALLINT,
        INT,
        BIGINT,
        FLOAT,
        DOUBLE,
        DECIMAL,
        CHAR,
        VARCHAR,
        BINARY,
        VARBINARY,
        DATE,
        TIME,
        TIMESTAMP,
        TIMESTAMP_LTZ,
        TIMESTAMP_TZ,
        INTERVAL_YEAR_MONTH,
        INTERVAL_DAY_TIME,
        ARRAY,
        MAP,
        MULTISET,
        ROW,
        LIST_VIEW,
        MAP_VIEW,
        /** Stands for a class within itself, so that a recursive type has a finite description. */
        RECURSIVE
    }

    /** A field of a ROW. */
    public record Field(
            String name, LogicalType type, @Nullable String description) implements Serializable {
        public Field {
            if (name.isBlank()) {
                throw new IllegalArgumentException("The name of a field must not be blank");
            }
        }

        public Field(String name, LogicalType type) {
            this(name, type, null);
        }

        @Override
        public String toString() {
            return quote(name, "`") + " " + type + (description == null ? "" : " " + quote(description, "'"));
        }
    }

    private final Kind kind;
    private final boolean nullable;
    /** Integers, LogicalTypes, Fields, Resolutions or a class name, as the kind demands. */
    @SuppressWarnings("serial") // an immutable list of serializable values
    private final List<Object> parameters;

    private final int depth;

    private LogicalType(Kind kind, boolean nullable, List<?> parameters) {
        this.kind = kind;
        this.nullable = nullable;
        this.parameters = List.copyOf(parameters);
        int deepest = 0;
        for (LogicalType child : children()) {
            deepest = Math.max(deepest, child.depth);
        }
        this.depth = deepest + 1;
        checkDepth(depth);
    }

    /**
     * Reads a type string, in any letter case.
     *
     * @throws IllegalArgumentException naming the position and what was expected there
     */
    public static LogicalType parse(String text) {
        return new TypeParser(text).parse();
    }

    /** A ROW of these fields. */
    public static LogicalType row(List<Field> fields) {
        Set<String> names = new HashSet<>();
        for (Field field : fields) {
            if (!names.add(field.name())) {
                throw new IllegalArgumentException("A ROW has two fields named " + field.name());
            }
        }
        return new LogicalType(Kind.ROW, true, fields);
    }

    /** An ARRAY, MULTISET or LIST_VIEW of one type, or a MAP or MAP_VIEW of two. */
    public static LogicalType container(Kind kind, List<LogicalType> children) {
        int expected = switch (kind) {
            case ARRAY, MULTISET, LIST_VIEW -> 1;
            case MAP, MAP_VIEW -> 2;
            default -> throw new IllegalArgumentException(kind + " is not a container");
        };
        if (children.size() != expected) {
            throw new IllegalArgumentException(kind + " takes " + (expected == 1 ? "one type" : "two types"));
        }
        if (expected == 2 && children.get(0).kind == Kind.NULL) {
            throw new IllegalArgumentException("The keys of a " + kind + " cannot be NULL");
        }
        return new LogicalType(kind, true, children);
    }

    /** A reference to the class of this name from within itself. */
    public static LogicalType recursive(String className) {
        return new LogicalType(Kind.RECURSIVE, true, List.of(className));
    }

    static LogicalType plain(Kind kind) {
        return new LogicalType(kind, true, List.of());
    }

    static LogicalType sized(Kind kind, int length) {
        checkRange("The length of " + kind, length, 1, MAX_LENGTH);
        return new LogicalType(kind, true, List.of(length));
    }

    static LogicalType timed(Kind kind, int precision) {
        checkRange("The precision of " + (kind == Kind.TIMESTAMP_TZ ? Kind.TIMESTAMP : kind), precision, 0, 9);
        return new LogicalType(kind, true, List.of(precision));
    }

    static LogicalType decimal(int precision, int scale) {
        checkRange("The precision of DECIMAL", precision, 1, MAX_DIGITS);
        checkRange("The scale of a DECIMAL of " + precision + " digits", scale, 0, precision);
        return new LogicalType(Kind.DECIMAL, true, List.of(precision, scale));
    }

    static LogicalType interval(Resolution only) {
        return new LogicalType(intervalKind(only), true, List.of(only));
    }

    static LogicalType interval(Resolution from, Resolution to) {
        if (intervalKind(from) != intervalKind(to) || from.unit().compareTo(to.unit()) >= 0) {
            throw new IllegalArgumentException("There is no INTERVAL " + from.unit() + " TO " + to.unit()
                    + ": it runs from YEAR to MONTH, or from a larger to a smaller of DAY, HOUR, MINUTE and SECOND");
        }
        return new LogicalType(intervalKind(from), true, List.of(from, to));
    }

    private static Kind intervalKind(Resolution resolution) {
        return resolution.unit().countsMonths() ? Kind.INTERVAL_YEAR_MONTH : Kind.INTERVAL_DAY_TIME;
    }

    static void checkRange(String what, int value, int min, int max) {
        if (value < min || value > max) {
            throw new IllegalArgumentException(what + " must be from " + min + " to " + max + ", but is " + value);
        }
    }

    static void checkDepth(int depth) {
        if (depth > MAX_DEPTH) {
            throw new IllegalArgumentException("A type cannot nest more than " + MAX_DEPTH + " levels deep");
        }
    }

    public Kind kind() {
        return kind;
    }

    public boolean isNullable() {
        return nullable;
    }

    public LogicalType notNull() {
        return withNullable(false);
    }

    public LogicalType nullable() {
        return withNullable(true);
    }

    public LogicalType withNullable(boolean nullable) {
        if (kind == Kind.NULL && !nullable) {
            throw new IllegalArgumentException("The NULL type cannot be NOT NULL");
        }
        return nullable == this.nullable ? this : new LogicalType(kind, nullable, parameters);
    }

    /** The digits of a DECIMAL, the fractional digits of a time, or the length of a string. */
    public int precision() {
        return number(0, "precision");
    }

    /** The fractional digits of a DECIMAL. */
    public int scale() {
        return number(1, "scale");
    }

    private int number(int index, String name) {
        if (index < parameters.size() && parameters.get(index) instanceof Integer number) {
            return number;
        }
        throw new IllegalStateException(this + " has no " + name);
    }

    /** The one or two ends of an interval, or nothing for another type. */
    public List<Resolution> resolutions() {
        return parameters(Resolution.class);
    }

    /** The fields of a ROW, or nothing for another type. */
    public List<Field> fields() {
        return parameters(Field.class);
    }

    /** The types within this one: an element, a key and a value, or those of the fields. */
    public List<LogicalType> children() {
        List<LogicalType> children = parameters(LogicalType.class);
        for (Field field : fields()) {
            children.add(field.type());
        }
        return children;
    }

    private <P> List<P> parameters(Class<P> wanted) {
        List<P> found = new ArrayList<>();
        for (Object parameter : parameters) {
            if (wanted.isInstance(parameter)) {
                found.add(wanted.cast(parameter));
            }
        }
        return found;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof LogicalType type
                        && kind == type.kind
                        && nullable == type.nullable
                        && parameters.equals(type.parameters));
    }

    @Override
    public int hashCode() {
        return Objects.hash(kind.name(), nullable, parameters);
    }

    @Override
    public String toString() {
        String text = switch (kind) {
            case NULL, BOOLEAN, TINYINT, SMALLINT, INT, BIGINT, FLOAT, DOUBLE, DATE -> kind.name();
            case VARCHAR -> precision() == MAX_LENGTH ? "STRING" : join("VARCHAR(", ", ", ")");
            case VARBINARY -> precision() == MAX_LENGTH ? "BYTES" : join("VARBINARY(", ", ", ")");
            case DECIMAL, CHAR, BINARY, TIME, TIMESTAMP, TIMESTAMP_LTZ -> join(kind + "(", ", ", ")");
            case TIMESTAMP_TZ -> join("TIMESTAMP(", ", ", ") WITH TIME ZONE");
            case INTERVAL_YEAR_MONTH, INTERVAL_DAY_TIME -> join("INTERVAL ", " TO ", "");
            case ARRAY, MAP, MULTISET, ROW, LIST_VIEW, MAP_VIEW -> join(kind + "<", ", ", ">");
            case RECURSIVE -> "RECURSIVE(" + quote(parameters.get(0).toString(), "'") + ")";
        };
        return nullable ? text : text + " NOT NULL";
    }

    private String join(String before, String between, String after) {
        StringJoiner text = new StringJoiner(between, before, after);
        for (Object parameter : parameters) {
            text.add(parameter.toString());
        }
        return text.toString();
    }

    private static String quote(String text, String mark) {
        return mark + text.replace(mark, mark + mark) + mark;
    }
}
