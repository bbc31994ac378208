package dev.millrace.processor.read;

import dev.millrace.processor.diagnostics.Problem;
import dev.millrace.processor.diagnostics.Trail;
import dev.millrace.processor.model.JavaType;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Finds the classes that a value of a sealed type can have. */
final class Alternatives {
    private final ClassFiles files;
    private final Trail trail;
    private final Bounds bounds;
    private final Map<TypeElement, TypeUse> found = new LinkedHashMap<>();
    private final Set<TypeElement> seen = new HashSet<>();

    private Alternatives(ClassFiles files, Trail trail) {
        this.files = files;
        this.trail = trail;
        this.bounds = new Bounds(files, trail);
    }

    /** The classes by the names of their fields, which are their simple names unless two share one. */
    static SortedMap<String, TypeUse> of(TypeUse sealed, ClassFiles files, Trail trail) {
        Alternatives search = new Alternatives(files, trail);
        search.collect(sealed);
        if (search.found.isEmpty()) {
            throw trail.reject(Problem.IMPOSSIBLE_TYPE, "None of the permitted classes can be " + sealed.javaType());
        }
        Map<String, Long> counts =
                search.found.keySet().stream().collect(Collectors.groupingBy(Mirrors::name, Collectors.counting()));
        SortedMap<String, TypeUse> named = new TreeMap<>();
        search.found.forEach((type, use) -> named.put(
                counts.getOrDefault(Mirrors.name(type), 0L) == 1
                        ? Mirrors.name(type)
                        : type.getQualifiedName().toString(),
                use));
        return named;
    }

    private void collect(TypeUse use) {
        TypeElement type = use.requireElement();
        if (!seen.add(type)) {
            return;
        }
        boolean isSealed = Mirrors.is(type, Modifier.SEALED) && type.getKind() != ElementKind.ENUM;
        if (!isSealed || !Mirrors.isAbstract(type)) {
            found.put(type, bounds.withoutWildcards(use));
        }
        for (TypeMirror permitted : isSealed ? type.getPermittedSubclasses() : List.<TypeMirror>of()) {
            if (permitted.getKind() != TypeKind.DECLARED) {
                throw new Unresolved(trail, permitted);
            }
            subtype((TypeElement) ((DeclaredType) permitted).asElement(), use).ifPresent(this::collect);
        }
    }

    /** A subclass, with the type arguments that follow from those of its parent, unless those rule it out. */
    private Optional<TypeUse> subtype(TypeElement subclass, TypeUse parent) {
        Map<String, TypeUse> bindings = new HashMap<>();
        Optional<TypeUse> declared =
                parent.parts().isEmpty() ? Optional.empty() : bounds.asSupertype(bind(subclass, Map.of()), parent);
        if (declared.isPresent() && !unify(declared.get(), parent, bindings)) {
            return Optional.empty();
        }
        TypeUse use = bind(subclass, bindings);
        // A wildcard may stand for a subclass that is within the bounds.
        boolean isOpen = use.parts().stream().anyMatch(part -> part.isWildcard() && !isFinal(bounds.upper(part)));
        TypeUse exact =
                TypeUse.of(subclass, use.parts().stream().map(bounds::upper).toList());
        return Optional.of(use)
                .filter(unused ->
                        isOpen || IntStream.range(0, use.parts().size()).allMatch(i -> bounds.admits(exact, i)));
    }

    private static boolean isFinal(TypeUse use) {
        return use.element() != null && Mirrors.is(use.element(), Modifier.FINAL);
    }

    private TypeUse bind(TypeElement type, Map<String, TypeUse> bindings) {
        Member<TypeElement> member = new Member<>(type, bindings, files);
        return TypeUse.of(
                type,
                type.getTypeParameters().stream()
                        .map(variable -> member.use(variable.asType(), trail))
                        .toList());
    }

    /** Binds the variables of a pattern, and tells whether it can be the actual type. */
    private boolean unify(TypeUse pattern, TypeUse actual, Map<String, TypeUse> bindings) {
        if (pattern.javaType() instanceof JavaType.Variable variable) {
            TypeUse before = bindings.get(variable.name());
            if (before == null || before.isWildcard()) {
                bindings.put(variable.name(), actual);
                return !(actual.javaType() instanceof JavaType.Primitive);
            }
            return actual.isWildcard() || before.javaType().equals(actual.javaType());
        } else if (actual.isUnbound() && actual.parts().isEmpty()) {
            return true;
        } else if (actual.javaType() instanceof JavaType.Wildcard wildcard && !pattern.isWildcard()) {
            return !wildcard.isUpper()
                    || actual.parts().isEmpty()
                    || unifyWithin(pattern, actual.parts().get(0), bindings);
        }
        boolean isAlike = (pattern.element() != null || pattern.javaType() instanceof JavaType.Primitive)
                ? pattern.javaType().erased().equals(actual.javaType().erased())
                : pattern.javaType().getClass() == actual.javaType().getClass();
        return isAlike
                && IntStream.range(
                                0,
                                Math.min(pattern.parts().size(), actual.parts().size()))
                        .allMatch(i ->
                                unify(pattern.parts().get(i), actual.parts().get(i), bindings));
    }

    /** The same, for any subtype of a bound. In doubt it can, since a class that is left out could not be stored. */
    private boolean unifyWithin(TypeUse pattern, TypeUse bound, Map<String, TypeUse> bindings) {
        if (!pattern.isUnbound()) {
            return bounds.isSubtype(pattern, bound);
        } else if (pattern.element() == null) {
            return unify(pattern, bound, bindings) || !isFinal(bound);
        }
        Optional<TypeUse> supertype = bounds.asSupertype(pattern, bound);
        return bound.is(Object.class) || (supertype.isPresent() && unify(supertype.get(), bound, bindings));
    }
}
