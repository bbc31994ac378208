package dev.millrace.processor.sql;

import static java.util.stream.Collectors.joining;

import dev.millrace.processor.diagnostics.Problem;
import dev.millrace.processor.diagnostics.Rejection;
import dev.millrace.processor.model.Expr;
import dev.millrace.processor.model.FunctionModel;
import dev.millrace.processor.model.Signature;
import dev.millrace.processor.model.ValueType;
import dev.millrace.types.LogicalType;
import java.util.Comparator;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Chooses among the overloads of a function for one call. */
record Overloads(FunctionModel function, QueryText text, SqlParserPos position) {
    /** An overload, with the arguments converted for it. */
    record Match(Signature signature, List<Expr> arguments) {}

    /** An overload whose SQL types are as close as any. */
    Signature closest(List<LogicalType> arguments) {
        ToIntFunction<Signature> cost = signature -> IntStream.range(0, arguments.size())
                .map(i -> Conversions.distance(
                                arguments.get(i), signature.parameter(i).type().logical())
                        .orElse(arguments.get(i).kind() == LogicalType.Kind.ROW ? 100 : 10_000))
                .sum();
        return function.signatures().stream()
                .filter(signature -> signature.takes(arguments.size()) && cost.applyAsInt(signature) < 10_000)
                .min(Comparator.comparing(Signature::isVarargs).thenComparingInt(cost))
                .orElseThrow(() -> wrongArguments(arguments));
    }

    /** The overload that suits each argument at least as well as any other does. */
    Match choose(List<Expr> arguments) {
        List<Match> all = function.signatures().stream()
                .flatMap(signature -> match(signature, arguments).stream())
                .toList();
        List<Match> fixed =
                all.stream().filter(match -> !match.signature().isVarargs()).toList();
        List<Match> matches = fixed.isEmpty() ? all : fixed;
        List<ValueType> types = arguments.stream()
                .map(argument -> argument.type().withNullable(true))
                .toList();
        if (matches.isEmpty()) {
            throw wrongArguments(types);
        }
        List<Match> best = matches.stream()
                .filter(match -> matches.stream().noneMatch(other -> beats(other, match, arguments)))
                .toList();
        if (best.size() > 1) {
            throw text.reject(
                    position,
                    Problem.AMBIGUOUS_CALL,
                    function.name() + list(types),
                    best.get(0).signature(),
                    best.get(1).signature());
        }
        return best.get(0);
    }

    private static Optional<Match> match(Signature signature, List<Expr> arguments) {
        if (!signature.takes(arguments.size())) {
            return Optional.empty();
        }
        List<Expr> converted = IntStream.range(0, arguments.size())
                .mapToObj(i -> Conversions.convert(
                        arguments.get(i), signature.parameter(i).type()))
                .flatMap(Optional::stream)
                .toList();
        return converted.size() == arguments.size() ? Optional.of(new Match(signature, converted)) : Optional.empty();
    }

    private static boolean beats(Match a, Match b, List<Expr> arguments) {
        IntSummaryStatistics differences = IntStream.range(0, arguments.size())
                .map(i ->
                        cost(arguments.get(i).type(), a.signature().parameter(i).type())
                                - cost(
                                        arguments.get(i).type(),
                                        b.signature().parameter(i).type()))
                .summaryStatistics();
        return differences.getMax() <= 0 && differences.getMin() < 0;
    }

    /** Widening counts most, then a change of class, twice to or from an array, and then a change of nullness. */
    private static int cost(ValueType argument, ValueType parameter) {
        return 8 * Conversions.distance(argument.logical(), parameter.logical()).orElse(1)
                + (argument.javaType().boxed().equals(parameter.javaType().boxed()) ? 0 : 2)
                + (Conversions.isArray(argument) == Conversions.isArray(parameter) ? 0 : 2)
                + (argument.isNullable() == parameter.isNullable() ? 0 : 1);
    }

    /** The call of a method of the chosen overload. An accumulator, if there is one, goes first. */
    Expr.Invoke invoke(String method, Match match, List<Expr> accumulator) {
        Signature signature = match.signature();
        List<Expr> operands =
                Stream.concat(accumulator.stream(), match.arguments().stream()).toList();
        List<ValueType> parameters = Stream.concat(
                        accumulator.stream().map(Expr::type),
                        IntStream.range(0, match.arguments().size())
                                .mapToObj(i -> signature.parameter(i).type()))
                .toList();
        int last = signature.parameters().size() - 1;
        return signature.isVarargs()
                ? new Expr.Invoke(
                        function,
                        method,
                        operands,
                        parameters,
                        accumulator.size() + last,
                        signature.parameter(last).type().javaType(),
                        signature.result())
                : new Expr.Invoke(function, method, operands, parameters, operands.size(), null, signature.result());
    }

    private Rejection wrongArguments(List<?> arguments) {
        return text.reject(
                position,
                Problem.WRONG_ARGUMENTS,
                function.name(),
                list(arguments),
                function.signatures().stream()
                        .map(Signature::toString)
                        .distinct()
                        .collect(joining(" or ")));
    }

    private static String list(List<?> types) {
        return types.stream().map(Object::toString).collect(joining(", ", "(", ")"));
    }
}
