package dev.millrace.processor.read;

import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;

/** Lombok adds members to a class in the round in which it appears, but other processors see them only in the next. */
public final class LombokClasses {
    private final Set<String> appeared = new HashSet<>();

    /** Starts a round with these new top-level classes. */
    public void startRound(Collection<TypeElement> roots) {
        appeared.clear();
        roots.forEach(type -> appeared.add(type.getQualifiedName().toString()));
    }

    boolean isUnfinished(TypeElement type) {
        return Mirrors.classesAround(type).stream()
                        .anyMatch(each ->
                                appeared.contains(each.getQualifiedName().toString()))
                && Stream.concat(Stream.of(type), ElementFilter.fieldsIn(type.getEnclosedElements()).stream())
                        .flatMap(element -> element.getAnnotationMirrors().stream())
                        .anyMatch(annotation -> Mirrors.nameOf(annotation).startsWith("lombok."));
    }
}
