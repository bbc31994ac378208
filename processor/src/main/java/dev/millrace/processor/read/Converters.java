package dev.millrace.processor.read;

import dev.millrace.annotations.ConvertWith;
import dev.millrace.processor.diagnostics.Problem;
import dev.millrace.processor.diagnostics.Trail;
import dev.millrace.types.Converter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;

/** Reads {@code @ConvertWith}, and the converters that it names. */
final class Converters {
    private final Classes known;

    Converters(Classes known) {
        this.known = known;
    }

    /** The scope of an annotated class, which owes nothing to whoever uses the class. */
    Scope scopeOf(TypeElement type, Trail trail) {
        List<Element> around = new ArrayList<>(Mirrors.outwards(type).toList());
        Collections.reverse(around);
        Scope scope = new Scope(Mirrors.packageOf(type), Map.of(), Scope.Place.DATA);
        for (Element element : around) {
            scope = enter(scope, element, trail);
        }
        return scope;
    }

    /** The scope within an element. */
    Scope enter(Scope outer, Element element, Trail trail) {
        Scope scope = outer;
        for (TypeElement converter : Mirrors.classes(element, ConvertWith.class, "value", trail)) {
            scope = scope.converting(
                    toStored(converter, trail).parameterTypes(trail).get(0), converter);
        }
        return scope;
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
