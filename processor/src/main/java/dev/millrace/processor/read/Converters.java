package dev.millrace.processor.read;

import dev.millrace.annotations.ConvertWith;
import dev.millrace.processor.diagnostics.Finding;
import dev.millrace.processor.diagnostics.Problem;
import dev.millrace.processor.diagnostics.Trail;
import dev.millrace.processor.model.Backlink;
import dev.millrace.processor.model.JavaType;
import dev.millrace.processor.model.Shape;
import dev.millrace.processor.model.ValueType;
import dev.millrace.types.Converter;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;

/** Reads {@code @ConvertWith}, and the converters that it names. */
final class Converters {
    private final Classes known;
    private final Map<Element, Map<JavaType, TypeElement>> named = new HashMap<>();

    Converters(Classes known) {
        this.known = known;
    }

    /** The scope of an annotated class, which owes nothing to whoever uses the class. */
    Scope scopeOf(TypeElement type, Trail trail) {
        return around(new Scope(Mirrors.packageOf(type), Map.of(), Scope.Place.DATA), type, trail);
    }

    /** Adds what an element and those around it name, for the types that have got no converter on the way there. */
    Scope around(Scope outer, Element element, Trail trail) {
        Scope scope = outer;
        for (Element each : Mirrors.outwards(element).toList()) {
            for (Map.Entry<JavaType, TypeElement> converter :
                    namedOn(each, trail).entrySet()) {
                if (!scope.converters().containsKey(converter.getKey())) {
                    scope = scope.converting(converter.getKey(), converter.getValue());
                }
            }
        }
        return scope;
    }

    /** The scope within an element. */
    Scope enter(Scope outer, Element element, Trail trail) {
        Scope scope = outer;
        for (Map.Entry<JavaType, TypeElement> converter :
                namedOn(element, trail).entrySet()) {
            scope = scope.converting(converter.getKey(), converter.getValue());
        }
        return scope;
    }

    /** The converters that an element names, by the type that each converts. */
    private Map<JavaType, TypeElement> namedOn(Element element, Trail trail) {
        if (!Mirrors.has(element, ConvertWith.class)) {
            return Map.of();
        }
        return named.computeIfAbsent(element, unused -> {
            Map<JavaType, TypeElement> byType = new LinkedHashMap<>();
            for (TypeElement converter : Mirrors.classes(element, ConvertWith.class, "value", trail)) {
                JavaType type = toStored(converter, trail).parameterTypes(trail).get(0);
                TypeElement other = byType.put(type, converter);
                if (other != null && !other.equals(converter)) {
                    throw trail.reject(Problem.TWO_CONVERTERS, other.getSimpleName(), converter.getSimpleName(), type);
                }
            }
            return byType;
        });
    }

    /** A warning for each converter on a field or a parameter that finds nothing to convert in its type. */
    List<Finding> unused(Element element, ValueType type, Trail trail) {
        return namedOn(element, trail).entrySet().stream()
                .filter(each -> !mayUse(type, each.getKey(), Mirrors.javaType(each.getValue())))
                .map(each ->
                        trail.find(Problem.UNUSED_CONVERTER, each.getValue().getSimpleName(), each.getKey()))
                .toList();
    }

    /** A primitive has a warning of its own, and what a backlink leads to may not have been read yet. */
    private static boolean mayUse(ValueType type, JavaType source, JavaType converter) {
        return (type.shape() instanceof Shape.Converted converted
                        && converted.converter().equals(converter))
                || (type.isPrimitive() && type.javaType().boxed().equals(source))
                || type.shape() instanceof Backlink
                || type.shape().parts().stream().anyMatch(part -> mayUse(part, source, converter));
    }

    /** The method of a converter that tells both of its types. */
    Member<ExecutableElement> toStored(TypeElement converter, Trail trail) {
        Hierarchy hierarchy = known.hierarchy(TypeUse.of(converter, List.of()), trail);
        return hierarchy.supertypes().stream()
                .filter(supertype -> Mirrors.javaType(supertype.element()).is(Converter.class))
                .filter(supertype -> !supertype.bindings().isEmpty() && isConcrete(converter))
                .map(supertype -> supertype
                        .use(supertype.element().getTypeParameters().get(0).asType(), trail)
                        .javaType())
                .flatMap(source -> hierarchy.methods("toStored").stream()
                        .filter(method -> method.parameterTypes(trail).equals(List.of(source))))
                .findFirst()
                .orElseThrow(() -> trail.reject(Problem.BAD_CONVERTER, converter.getSimpleName()));
    }

    /** Checks that code in a package can create a converter. */
    void requireUsable(TypeElement converter, String from, Trail trail) {
        TypeUse.of(converter, List.of()).requireNameable(from, trail);
        if (ElementFilter.constructorsIn(converter.getEnclosedElements()).stream()
                .noneMatch(constructor -> constructor.getParameters().isEmpty()
                        && constructor.getThrownTypes().isEmpty()
                        && Mirrors.isVisible(constructor, from))) {
            throw trail.reject(Problem.BAD_CONVERTER, converter.getSimpleName());
        }
    }

    private static boolean isConcrete(TypeElement type) {
        return !Mirrors.isAbstract(type)
                && !Mirrors.isInner(type)
                && type.getTypeParameters().isEmpty();
    }
}
