package dev.millrace.processor.sql;

import static java.util.stream.Collectors.joining;

import dev.millrace.processor.diagnostics.Problem;
import dev.millrace.processor.diagnostics.Rejection;
import dev.millrace.processor.model.Expr;
import dev.millrace.processor.model.FunctionKind;
import dev.millrace.processor.model.ValueType;
import dev.millrace.types.LogicalType;
import dev.millrace.types.LogicalType.Kind;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlBetweenOperator;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Types Calcite's expressions, and turns them into the model's. */
final class RexTranslator {
    private static final Map<SqlKind, String> COMPARISONS = Map.of(
            SqlKind.EQUALS,
            "==",
            SqlKind.NOT_EQUALS,
            "!=",
            SqlKind.LESS_THAN,
            "<",
            SqlKind.LESS_THAN_OR_EQUAL,
            "<=",
            SqlKind.GREATER_THAN,
            ">",
            SqlKind.GREATER_THAN_OR_EQUAL,
            ">=");

    private static final Map<SqlKind, String> ARITHMETIC =
            Map.of(SqlKind.PLUS, "+", SqlKind.MINUS, "-", SqlKind.TIMES, "*", SqlKind.DIVIDE, "/", SqlKind.MOD, "%");

    private static final Set<SqlKind> OTHERS = EnumSet.of(
            SqlKind.AND,
            SqlKind.OR,
            SqlKind.NOT,
            SqlKind.IS_NULL,
            SqlKind.IS_NOT_NULL,
            SqlKind.IS_TRUE,
            SqlKind.IS_NOT_TRUE,
            SqlKind.IS_FALSE,
            SqlKind.IS_NOT_FALSE,
            SqlKind.BETWEEN,
            SqlKind.PLUS_PREFIX,
            SqlKind.MINUS_PREFIX,
            SqlKind.CASE,
            SqlKind.COALESCE,
            SqlKind.CAST);

    private final Translation translation;
    private final List<Expr> columns;
    private final int offset;
    private final Map<CallSite, Expr> computed;

    /**
     * A translator over some columns.
     *
     * @param offset where the input starts, after the columns that it is {@code LATERAL} to
     * @param computed the calls whose values are already at hand
     */
    RexTranslator(Translation translation, List<Expr> columns, int offset, Map<CallSite, Expr> computed) {
        this.translation = translation;
        this.columns = columns;
        this.offset = offset;
        this.computed = new HashMap<>(computed);
    }

    static boolean supports(SqlOperator operator) {
        SqlKind kind = operator.getKind();
        return operator instanceof Operators.OfUser
                || operator instanceof Operators.Value
                || COMPARISONS.containsKey(kind)
                || ARITHMETIC.containsKey(kind)
                || OTHERS.contains(kind);
    }

    Expr translate(RexNode node) {
        Expr known = node instanceof RexCall call ? computed.get(CallSite.of(call)) : null;
        if (known != null) {
            return known;
        } else if (node instanceof RexInputRef column) {
            return columns.get(offset + column.getIndex());
        } else if (node instanceof RexLiteral literal) {
            return Constants.translate(literal, translation.text);
        } else if (node instanceof RexFieldAccess access) {
            return field(access);
        } else if (node instanceof RexCall call && !(node instanceof RexOver) && supports(call.getOperator())) {
            return CallSite.repeatedIn(call)
                    .filter(subject -> !computed.containsKey(CallSite.of(subject)))
                    .map(subject -> once(subject, call))
                    .orElseGet(() -> call(
                            call,
                            call.getOperands().stream().map(this::translate).toList()));
        }
        throw unsupported(
                node,
                node instanceof RexOver
                        ? "OVER"
                        : node instanceof RexSubQuery ? "A subquery in an expression" : node.getKind().sql,
                "");
    }

    private Expr once(RexCall subject, RexCall call) {
        Expr value = translate(subject);
        Expr.Variable variable = translation.variable("subject", value.type());
        computed.put(CallSite.of(subject), variable);
        Expr body = translate(call);
        computed.remove(CallSite.of(subject));
        return new Expr.Let(variable, value, body);
    }

    Expr condition(RexNode node) {
        Expr value = translate(node);
        return Conversions.convert(value, Expr.BOOLEAN).orElseThrow(() -> wrongOperands(node, List.of(value)));
    }

    private Expr field(RexFieldAccess access) {
        int position = access.getField().getIndex();
        if (access.getReferenceExpr() instanceof RexCorrelVariable) {
            return columns.get(position);
        }
        Expr row = translate(access.getReferenceExpr());
        int found = Columns.haveFields(row.type())
                ? row.type().fieldNames().indexOf(access.getField().getName())
                : -1;
        if (found < 0) {
            throw unsupported(
                    access,
                    "Reading the field '" + access.getField().getName() + "' of a "
                            + row.type().javaType(),
                    " Pass the value to a function.");
        }
        return Columns.plain(
                Expr.Field.of(row, found, row.type().shape().parts().get(found)));
    }

    private Expr call(RexCall call, List<Expr> operands) {
        if (call.getOperator() instanceof Operators.Value value) {
            return Columns.plain(new Expr.Parameter(translation.use(value.parameter)));
        } else if (call.getOperator() instanceof Operators.OfUser user) {
            if (user.function().kind() != FunctionKind.SCALAR) {
                throw unsupported(
                        call,
                        "Calling the table function " + user.function().name() + " for one value",
                        " Join with LATERAL TABLE(...).");
            }
            Overloads overloads = new Overloads(user.function(), translation.text, call.getParserPosition());
            return Columns.plain(overloads.invoke("eval", overloads.choose(operands), List.of()));
        }
        try {
            return builtIn(call, operands).orElseThrow(() -> wrongOperands(call, operands));
        } catch (IllegalArgumentException e) {
            throw translation.text.reject(
                    call.getParserPosition(), Problem.INVALID_QUERY, String.valueOf(e.getMessage()));
        }
    }

    private Optional<Expr> builtIn(RexCall call, List<Expr> operands) {
        SqlKind kind = call.getKind();
        Expr first = operands.get(0);
        String comparison = COMPARISONS.get(kind);
        String arithmetic = ARITHMETIC.get(kind);
        if (comparison != null) {
            return Comparisons.compare(comparison, first, operands.get(1));
        } else if (arithmetic != null) {
            return numbers(operands).map(numbers -> Arithmetic.apply(arithmetic, numbers.get(0), numbers.get(1)));
        }
        return switch (kind) {
            case AND, OR ->
                all(operands, Expr.BOOLEAN).map(conditions -> Expr.Junction.of(kind == SqlKind.AND, conditions));
            case NOT -> Conversions.convert(first, Expr.BOOLEAN).map(Exprs::not);
            case IS_NULL -> Optional.of(Exprs.isNull(first));
            case IS_NOT_NULL -> Optional.of(Exprs.not(Exprs.isNull(first)));
            case IS_TRUE, IS_NOT_TRUE, IS_FALSE, IS_NOT_FALSE ->
                Conversions.convert(first, Expr.BOOLEAN).map(value -> truth(kind, value));
            case BETWEEN -> between((SqlBetweenOperator) call.getOperator(), first, operands.get(1), operands.get(2));
            case PLUS_PREFIX -> numbers(operands).map(numbers -> numbers.get(0));
            case MINUS_PREFIX -> numbers(operands).map(numbers -> Arithmetic.negate(numbers.get(0)));
            case CASE -> choice(operands);
            case COALESCE ->
                Conversions.commonType(operands)
                        .flatMap(type -> all(operands, type).map(values -> Expr.Coalesce.of(values, type)));
            default -> Optional.of(cast(call, first));
        };
    }

    private static Optional<List<Expr>> all(List<Expr> values, ValueType type) {
        List<Expr> converted = values.stream()
                .flatMap(value -> Conversions.convert(value, type).stream())
                .toList();
        return Optional.of(converted).filter(each -> each.size() == values.size());
    }

    /** Numbers in their standard classes. A bare NULL takes the type of the others. */
    private static Optional<List<Expr>> numbers(List<Expr> operands) {
        return Conversions.commonType(operands)
                .filter(Conversions::isNumber)
                .map(common -> operands.stream()
                        .map(operand -> Conversions.standard(
                                operand.type().kind() == Kind.NULL ? Exprs.nullOf(common) : operand))
                        .toList());
    }

    private static Expr truth(SqlKind kind, Expr value) {
        Expr tested = kind == SqlKind.IS_TRUE || kind == SqlKind.IS_NOT_TRUE ? value : Exprs.not(value);
        Expr holds = Expr.Coalesce.of(List.of(tested, Exprs.literal(false, Expr.BOOLEAN)), Expr.BOOLEAN);
        return kind == SqlKind.IS_TRUE || kind == SqlKind.IS_FALSE ? holds : Exprs.not(holds);
    }

    private static Optional<Expr> between(SqlBetweenOperator operator, Expr value, Expr low, Expr high) {
        Optional<Expr> within = within(value, low, high);
        if (operator.flag == SqlBetweenOperator.Flag.SYMMETRIC) {
            within = within.map(forwards -> Expr.Junction.of(
                    false, List.of(forwards, within(value, high, low).orElseThrow())));
        }
        return operator.isNegated() ? within.map(Exprs::not) : within;
    }

    private static Optional<Expr> within(Expr value, Expr from, Expr to) {
        return Comparisons.compare(">=", value, from)
                .flatMap(above -> Comparisons.compare("<=", value, to)
                        .map(below -> Expr.Junction.of(true, List.of(above, below))));
    }

    private static Optional<Expr> choice(List<Expr> operands) {
        IntPredicate isResult = i -> Expr.Case.isResult(i, operands.size());
        return Conversions.commonType(IntStream.range(0, operands.size())
                        .filter(isResult)
                        .mapToObj(operands::get)
                        .toList())
                .flatMap(type -> {
                    List<Expr> converted = IntStream.range(0, operands.size())
                            .mapToObj(i -> Conversions.convert(operands.get(i), isResult.test(i) ? type : Expr.BOOLEAN))
                            .flatMap(Optional::stream)
                            .toList();
                    return converted.size() == operands.size()
                            ? Optional.of(Exprs.choice(type, converted))
                            : Optional.empty();
                });
    }

    private Expr cast(RexCall call, Expr operand) {
        ValueType source = operand.type();
        ValueType target;
        try {
            target = ValueType.standard(CalciteTypes.logical(call.getType()));
        } catch (IllegalArgumentException e) {
            throw unsupported(call, "A CAST to " + call.getType(), "");
        }
        if (source.kind() == Kind.NULL) {
            return Exprs.nullOf(target);
        } else if (Conversions.isNumber(source) && Conversions.isNumber(target)) {
            Expr converted = Arithmetic.convert(Conversions.standard(operand), target);
            return target.kind() == Kind.DECIMAL ? Exprs.fit(converted, target, "CAST") : converted;
        } else if (!Conversions.isAtom(source)
                || Conversions.family(source.logical()) != Conversions.family(target.logical())
                || (EnumSet.of(Kind.VARCHAR, Kind.VARBINARY).contains(Conversions.family(target.logical()))
                        && target.logical().precision() != LogicalType.MAX_LENGTH)) {
            throw unsupported(call, "A CAST from " + source.withNullable(true) + " to " + target, "");
        }
        return Exprs.fit(Conversions.standard(operand), target, "CAST");
    }

    private Rejection wrongOperands(RexNode node, List<Expr> operands) {
        String types = operands.stream()
                .map(operand -> operand.type().withNullable(true).toString())
                .distinct()
                .collect(joining(" and "));
        return translation.text.reject(
                positionOf(node),
                Problem.WRONG_OPERANDS,
                node instanceof RexCall call ? call.getOperator().getName() : "A condition",
                types);
    }

    private Rejection unsupported(RexNode node, String what, String fix) {
        return translation.text.reject(positionOf(node), Problem.UNSUPPORTED, what, fix);
    }

    private static SqlParserPos positionOf(RexNode node) {
        return node instanceof RexCall call ? call.getParserPosition() : SqlParserPos.ZERO;
    }
}
