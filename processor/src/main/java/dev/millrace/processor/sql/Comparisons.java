package dev.millrace.processor.sql;

import dev.millrace.processor.model.Expr;
import dev.millrace.processor.model.ValueType;
import dev.millrace.types.LogicalType.Kind;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Compares two values. */
final class Comparisons {
    private static final Set<Kind> TIMES =
            EnumSet.of(Kind.DATE, Kind.TIME, Kind.TIMESTAMP, Kind.TIMESTAMP_LTZ, Kind.TIMESTAMP_TZ);

    private Comparisons() {}

    /**
     * A comparison by one of Java's operators, if the two can be compared.
     *
     * @throws IllegalArgumentException if a literal is not the time that it must be
     */
    static Optional<Expr> compare(String symbol, Expr left, Expr right) {
        if (left.type().kind() == Kind.NULL || right.type().kind() == Kind.NULL) {
            return Optional.of(Exprs.nullOf(Expr.BOOLEAN));
        }
        Expr a = Conversions.standard(asTimeIfLiteral(left, right.type()));
        Expr b = Conversions.standard(asTimeIfLiteral(right, left.type()));
        if (Conversions.isNumber(a.type()) && Conversions.isNumber(b.type())) {
            ValueType common = Arithmetic.commonType(a.type(), b.type());
            a = Arithmetic.convert(a, common);
            b = Arithmetic.convert(b, common);
            if (common.kind() != Kind.DECIMAL) {
                return Optional.of(Exprs.operator(symbol, Expr.BOOLEAN, a, b));
            }
        }
        boolean comparable = Conversions.isAtom(a.type())
                && Conversions.family(a.type().logical())
                        == Conversions.family(b.type().logical());
        return comparable ? Optional.of(ordered(symbol, a, b)) : Optional.empty();
    }

    /** A comparison of two atoms of one standard class, by the order of that class. */
    static Expr ordered(String symbol, Expr a, Expr b) {
        return Exprs.operator(
                symbol, Expr.BOOLEAN, Exprs.call("compare", Exprs.INT, a, b), Exprs.literal(0, Exprs.INT));
    }

    /** A string that is compared with a date or a time, as in {@code day > '2024-01-31'}, is one too. */
    private static Expr asTimeIfLiteral(Expr value, ValueType other) {
        String text =
                value instanceof Expr.Literal literal && value.type().javaType().is(String.class)
                        ? literal.text()
                        : null;
        if (text == null || !TIMES.contains(other.kind())) {
            return value;
        }
        ValueType time = ValueType.standard(other.logical());
        return Exprs.literal(
                Stream.of(text, text + "T00:00:00")
                        .filter(time::canParse)
                        .findFirst()
                        .orElseThrow(() -> new IllegalArgumentException("'" + text + "' is not a valid "
                                + other.logical().nullable() + ".")),
                time);
    }
}
