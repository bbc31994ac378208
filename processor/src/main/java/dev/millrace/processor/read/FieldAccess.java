package dev.millrace.processor.read;

import dev.millrace.processor.diagnostics.Problem;
import dev.millrace.processor.diagnostics.Rejection;
import dev.millrace.processor.diagnostics.Trail;
import dev.millrace.processor.model.JavaType;
import dev.millrace.processor.model.Struct;
import dev.millrace.processor.model.ValueType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;
import org.apache.commons.lang3.StringUtils;

/** Finds the way out of each field of a class, and the way in: the field itself, an accessor or a constructor. */
final class FieldAccess {
    private final Hierarchy hierarchy;
    private final String viewpoint;
    private final Trail trail;
    private final AccessorNames accessorNames;
    private final Set<Struct.Trait> traits = EnumSet.noneOf(Struct.Trait.class);

    FieldAccess(Hierarchy hierarchy, String viewpoint, Trail trail) {
        this.hierarchy = hierarchy;
        this.viewpoint = viewpoint;
        this.trail = trail;
        this.accessorNames = new AccessorNames(hierarchy.fields(), trail);
    }

    Struct struct(JavaType.Declared javaType, List<Member<VariableElement>> declared, List<ValueType> types) {
        List<Struct.Field> fields = Rejection.readAll(
                IntStream.range(0, declared.size()).boxed().toList(), i -> field(declared.get(i), types.get(i)));
        List<Integer> constructor = constructor(declared, fields);
        if (Mirrors.is(hierarchy.type(), Modifier.FINAL) || hierarchy.type().getKind() == ElementKind.RECORD) {
            traits.add(Struct.Trait.FINAL_CLASS);
        }
        if (hierarchy.fields().stream().allMatch(field -> Mirrors.is(field.element(), Modifier.FINAL))) {
            traits.add(Struct.Trait.FINAL_FIELDS);
        }
        return new Struct(javaType, viewpoint, fields, constructor, traits);
    }

    private Struct.Field field(Member<VariableElement> field, ValueType type) {
        String name = field.name();
        JavaType javaType = type.javaType();
        Optional<Struct.Member> direct = Optional.of(
                        new Struct.Member(name, false, Mirrors.is(field.element(), Modifier.PUBLIC)))
                .filter(member -> hierarchy.canUse(field.element(), viewpoint));
        Struct.Member getter = direct.or(() -> accessor(
                        hierarchy.type().getKind() == ElementKind.RECORD
                                ? List.of(name)
                                : accessorNames.of(field, "get", "is"),
                        method -> method.parameters().isEmpty()
                                && !method.returnsVoid()
                                && method.type(trail).javaType().equals(javaType)))
                .orElseThrow(() -> trail.then(field.element())
                        .reject(
                                Problem.NO_WAY_OUT,
                                viewpoint,
                                javaType + " get" + StringUtils.capitalize(name) + "()"));
        Struct.Member setter = Mirrors.is(field.element(), Modifier.FINAL)
                ? null
                : direct.or(() -> accessor(
                                accessorNames.of(field, "set"),
                                method -> method.parameterTypes(trail).equals(List.of(javaType))))
                        .orElse(null);
        return new Struct.Field(name, type, getter, setter);
    }

    private Optional<Struct.Member> accessor(List<String> names, Predicate<Member<ExecutableElement>> fits) {
        return names.stream()
                .flatMap(name -> hierarchy.methods(name).stream())
                .filter(method ->
                        !Mirrors.is(method.element(), Modifier.STATIC) && hierarchy.canUse(method.element(), viewpoint))
                .filter(fits)
                .findFirst()
                .map(method -> {
                    noteThrows(method);
                    return new Struct.Member(method.name(), true, Mirrors.is(method.element(), Modifier.PUBLIC));
                });
    }

    /** The positions of the fields that the shortest constructor takes, of those that leave no field unset. */
    private List<Integer> constructor(List<Member<VariableElement>> declared, List<Struct.Field> fields) {
        List<Integer> unsettable = IntStream.range(0, fields.size())
                .filter(i -> fields.get(i).setter() == null)
                .boxed()
                .toList();
        if (hierarchy.type().getKind() == ElementKind.RECORD) {
            // Its canonical constructor is as visible as it is, though ecj does not always list that.
            if (Mirrors.is(hierarchy.type(), Modifier.PUBLIC)) {
                traits.add(Struct.Trait.PUBLIC_CONSTRUCTOR);
            }
            return unsettable;
        }
        List<Integer> closest = null;
        for (Member<ExecutableElement> constructor : hierarchy.constructors(viewpoint).stream()
                .sorted(Comparator.comparingInt((Member<ExecutableElement> each) ->
                                each.parameters().size())
                        .thenComparing(each -> each.parameterTypes(trail).toString()))
                .toList()) {
            List<Integer> taken = fieldsTakenBy(constructor, fields).orElse(null);
            if (taken != null && taken.containsAll(unsettable)) {
                noteThrows(constructor);
                if (Mirrors.is(constructor.element(), Modifier.PUBLIC)) {
                    traits.add(Struct.Trait.PUBLIC_CONSTRUCTOR);
                }
                return taken;
            }
            closest = taken == null ? closest : taken;
        }
        if (closest == null) {
            throw trail.reject(
                    Problem.NO_CONSTRUCTOR,
                    hierarchy.type().getSimpleName(),
                    viewpoint,
                    namesAreLost()
                            ? " Its class file has no parameter names: compile it with -parameters, or name a converter with @ConvertWith."
                            : "");
        }
        List<Integer> taken = closest;
        int missing = unsettable.stream()
                .filter(position -> !taken.contains(position))
                .findFirst()
                .orElseThrow();
        VariableElement field = declared.get(missing).element();
        throw trail.then(field)
                .reject(
                        Problem.NO_WAY_IN,
                        viewpoint,
                        Mirrors.is(field, Modifier.FINAL) ? "Remove final" : "Open it to that package",
                        "set" + StringUtils.capitalize(Mirrors.name(field)) + "("
                                + fields.get(missing).type().javaType() + ")");
    }

    /** Matches each parameter to the field of its name and type, or else to the only field of its type. */
    private Optional<List<Integer>> fieldsTakenBy(Member<ExecutableElement> constructor, List<Struct.Field> fields) {
        List<JavaType> types = constructor.parameterTypes(trail);

        List<Integer> taken = new ArrayList<>();
        for (Member<VariableElement> parameter : constructor.parameters()) {
            JavaType type = types.get(taken.size());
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
            taken.add(match.get());
        }
        return Optional.of(taken);
    }

    private boolean namesAreLost() {
        return hierarchy.constructors(viewpoint).stream()
                .flatMap(constructor -> constructor.parameters().stream())
                .anyMatch(parameter -> parameter.name().equals("arg0"));
    }

    private void noteThrows(Member<ExecutableElement> executable) {
        if (!executable.element().getThrownTypes().isEmpty()) {
            traits.add(Struct.Trait.THROWS);
        }
    }
}
