package dev.millrace.processor.read;

import java.util.List;
import java.util.Optional;
import javax.lang.model.AnnotatedConstruct;
import javax.lang.model.element.Element;

/** Reads JSpecify's annotations, and the older ones that say that a value may be null. */
final class Nullness {
    private static final String JSPECIFY = "org.jspecify.annotations.";

    private Nullness() {}

    /** Whether a value may be null, if an annotation says. */
    static Optional<Boolean> stated(AnnotatedConstruct annotated) {
        return stated(
                annotated.getAnnotationMirrors().stream().map(Mirrors::nameOf).toList());
    }

    static Optional<Boolean> stated(List<String> annotations) {
        for (String name : annotations) {
            if (name.endsWith(".Nullable") || name.endsWith(".CheckForNull")) {
                return Optional.of(true);
            } else if (name.equals(JSPECIFY + "NonNull")) {
                return Optional.of(false);
            }
        }
        return Optional.empty();
    }

    /** Whether a type that is written in this element, with no annotation, excludes null. */
    static boolean isMarked(Element element) {
        return Mirrors.outwards(element)
                .flatMap(each -> each.getAnnotationMirrors().stream())
                .map(Mirrors::nameOf)
                .filter(name -> name.equals(JSPECIFY + "NullMarked") || name.equals(JSPECIFY + "NullUnmarked"))
                .findFirst()
                .filter(name -> name.endsWith("NullMarked"))
                .isPresent();
    }
}
