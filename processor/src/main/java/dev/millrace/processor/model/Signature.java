package dev.millrace.processor.model;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * One overload of {@code eval} or {@code accumulate}, less its accumulator or collector.
 *
 * @param isVarargs whether the last parameter stands for any number of arguments, each of its type
 * @param collectorAt how many parameters come before the collector of a table function
 * @param isRetractable whether a {@code retract} takes the same arguments
 */
public record Signature(
        List<Parameter> parameters, boolean isVarargs, ValueType result, int collectorAt, boolean isRetractable) {
    /** A parameter. One that {@code isHinted} has its arguments fitted to its type. */
    public record Parameter(String name, ValueType type, boolean isHinted) {}

    public boolean isRest(int position) {
        return isVarargs && position >= parameters.size() - 1;
    }

    public boolean takes(int arguments) {
        return isVarargs ? arguments >= parameters.size() - 1 : arguments == parameters.size();
    }

    /** The parameter that takes the argument at a position. */
    public Parameter parameter(int position) {
        return parameters.get(Math.min(position, parameters.size() - 1));
    }

    /** The Java type of a parameter, which is an array for varargs. */
    public JavaType javaType(int position) {
        JavaType type = parameter(position).type().javaType();
        return isRest(position) ? new JavaType.Array(type) : type;
    }

    @Override
    public String toString() {
        return parameters.stream()
                .map(parameter -> parameter.type().withNullable(true).toString())
                .collect(Collectors.joining(", ", "(", isVarargs ? "...)" : ")"));
    }

    /** The Java types of the parameters, which tell overloads apart. */
    public String javaParameters() {
        return IntStream.range(0, parameters.size())
                .mapToObj(i -> javaType(i).qualifiedName())
                .collect(Collectors.joining(", "));
    }
}
