package dev.millrace.processor.read;

import dev.millrace.processor.diagnostics.Problem;
import dev.millrace.processor.diagnostics.Trail;
import dev.millrace.processor.model.JavaType;
import dev.millrace.types.LogicalType;
import java.util.List;
import java.util.regex.Pattern;

/** Reads the text of a {@code @TypeHint}. */
final class Hints {
    /** DECIMAL where a type ends, and not where it names a field. */
    private static final Pattern BARE_DECIMAL = Pattern.compile(
            "\\b(DECIMAL|DEC|NUMERIC)\\s*($|[>,)']|\\b(NOT|NULL|(ARRAY|MULTISET)(?!\\s*<))\\b)",
            Pattern.CASE_INSENSITIVE);

    /** Flink's type for what it hands to Kryo. */
    private static final Pattern RAW = Pattern.compile("\\bRAW\\s*($|[(>,)]|NOT\\b)", Pattern.CASE_INSENSITIVE);

    private Hints() {}

    static LogicalType parse(String text, Trail trail) {
        LogicalType type;
        try {
            type = LogicalType.parse(text);
        } catch (IllegalArgumentException e) {
            throw trail.reject(
                    Problem.BAD_HINT,
                    text,
                    RAW.matcher(text).find()
                            ? "Millrace has no RAW. Declare the actual class or a sealed type, or name a converter with @ConvertWith."
                            : e.getMessage());
        }
        if (contains(type, LogicalType.Kind.RECURSIVE)) {
            throw trail.reject(Problem.BAD_HINT, text, "Only a class can contain itself.");
        }
        if (contains(type, LogicalType.Kind.DECIMAL)
                && BARE_DECIMAL.matcher(text).find()) {
            throw trail.reject(Problem.BARE_DECIMAL);
        }
        return type;
    }

    /** One hint for two that are given for the same type. Either may add NOT NULL, or be for an array's elements. */
    static LogicalType merge(LogicalType a, LogicalType b, JavaType javaType, Trail trail) {
        boolean isWhole = a.kind() == LogicalType.Kind.ARRAY;
        if (javaType instanceof JavaType.Array array && isWhole != (b.kind() == LogicalType.Kind.ARRAY)) {
            LogicalType whole = isWhole ? a : b;
            LogicalType element = merge(whole.children().get(0), isWhole ? b : a, array.component(), trail);
            return LogicalType.container(whole.kind(), List.of(element)).withNullable(whole.isNullable());
        } else if (!a.nullable().equals(b.nullable())) {
            throw trail.reject(Problem.HINTS_DISAGREE, a, b);
        }
        return a.isNullable() ? b : a;
    }

    static boolean contains(LogicalType type, LogicalType.Kind kind) {
        return type.kind() == kind || type.children().stream().anyMatch(child -> contains(child, kind));
    }
}
