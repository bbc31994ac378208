package dev.millrace.processor.read;

import dev.millrace.processor.diagnostics.Trail;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;

/** Finds the classes that a value of a sealed type can have. */
final class Alternatives {
    private Alternatives() {}

    /** The classes by the names of their fields, which are their simple names unless two share one. */
    static SortedMap<String, TypeUse> of(TypeUse sealed, ClassFiles files, Trail trail) {
        Map<TypeElement, TypeUse> found = new LinkedHashMap<>();
        collect(sealed, files, found, new HashSet<>(), trail);
        Map<String, Long> counts =
                found.keySet().stream().collect(Collectors.groupingBy(Mirrors::name, Collectors.counting()));
        SortedMap<String, TypeUse> named = new TreeMap<>();
        found.forEach((type, use) -> named.put(
                counts.getOrDefault(Mirrors.name(type), 0L) == 1
                        ? Mirrors.name(type)
                        : type.getQualifiedName().toString(),
                use));
        return named;
    }

    private static void collect(
            TypeUse use, ClassFiles files, Map<TypeElement, TypeUse> found, Set<TypeElement> seen, Trail trail) {
        TypeElement type = use.requireElement();
        if (!seen.add(type)) {
            return;
        }
        boolean isSealed = Mirrors.is(type, Modifier.SEALED) && type.getKind() != ElementKind.ENUM;
        if (!isSealed || !Mirrors.isAbstract(type)) {
            found.put(type, use);
        }
        for (TypeMirror permitted : isSealed ? type.getPermittedSubclasses() : List.<TypeMirror>of()) {
            if (permitted.getKind() != TypeKind.DECLARED) {
                throw new Unresolved(trail, permitted);
            }
            collect(
                    subtype((TypeElement) ((DeclaredType) permitted).asElement(), use, files, trail),
                    files,
                    found,
                    seen,
                    trail);
        }
    }

    /** A subclass, with the type arguments that follow from those of its parent. */
    private static TypeUse subtype(TypeElement subclass, TypeUse parent, ClassFiles files, Trail trail) {
        Map<String, TypeUse> bindings = new HashMap<>();
        Stream.concat(Stream.of(subclass.getSuperclass()), subclass.getInterfaces().stream())
                .forEach(supertype -> unify(supertype, parent, bindings));
        Member<TypeElement> member = new Member<>(subclass, bindings, files);
        return TypeUse.of(
                subclass,
                subclass.getTypeParameters().stream()
                        .map(variable -> member.use(variable.asType(), trail))
                        .toList());
    }

    private static void unify(TypeMirror pattern, TypeUse actual, Map<String, TypeUse> bindings) {
        if (pattern.getKind() == TypeKind.TYPEVAR) {
            bindings.put(Mirrors.name(((TypeVariable) pattern).asElement()), actual);
        } else if (pattern.getKind() == TypeKind.DECLARED
                && ((DeclaredType) pattern).asElement().equals(actual.element())) {
            List<? extends TypeMirror> arguments = ((DeclaredType) pattern).getTypeArguments();
            for (int i = 0; i < Math.min(arguments.size(), actual.parts().size()); i++) {
                unify(arguments.get(i), actual.parts().get(i), bindings);
            }
        }
    }
}
