package dev.millrace.processor.read;

import dev.millrace.processor.diagnostics.Trail;
import dev.millrace.processor.model.JavaType;
import dev.millrace.processor.model.Struct;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.VariableElement;

/**
 * A constructor whose parameters each take a field.
 *
 * @param taken the position of the field that each parameter takes
 * @param guesses the positions of the parameters that share only a type with a field that nothing else can set
 */
record ConstructorMatch(Member<ExecutableElement> constructor, List<Integer> taken, List<Integer> guesses) {
    /** Matches each parameter to the field of its name and type, or else to the only field of its type. */
    static Optional<ConstructorMatch> of(
            Member<ExecutableElement> constructor, List<Struct.Field> fields, Trail trail) {
        List<Integer> taken = new ArrayList<>();
        List<Integer> guesses = new ArrayList<>();
        for (Member<VariableElement> parameter : constructor.parameters()) {
            JavaType type = parameter.type(trail).javaType();
            List<Integer> ofType = IntStream.range(0, fields.size())
                    .filter(i -> fields.get(i).type().javaType().equals(type))
                    .boxed()
                    .toList();
            Optional<Integer> match = ofType.stream()
                    .filter(i -> ofType.size() == 1 || fields.get(i).name().equals(parameter.name()))
                    .findFirst();
            if (match.isEmpty() || taken.contains(match.get())) {
                return Optional.empty();
            }
            Struct.Field field = fields.get(match.get());
            if (field.setter() == null && !field.name().equals(parameter.name())) {
                guesses.add(taken.size());
            }
            taken.add(match.get());
        }
        return Optional.of(new ConstructorMatch(constructor, taken, guesses));
    }

    /** Compilers make up names where a class file has none. */
    static boolean namesAreLost(Member<ExecutableElement> constructor) {
        return constructor.parameters().stream()
                .anyMatch(parameter -> parameter.name().equals("arg0"));
    }
}
