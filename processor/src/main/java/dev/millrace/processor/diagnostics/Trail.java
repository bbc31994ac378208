package dev.millrace.processor.diagnostics;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/** The way from an annotated class to one of the elements that it reaches, such as {@code Acc.peaks → Peak.when}. */
public record Trail(@Nullable Trail before, Element element) {
    private static final int MAX_SHOWN = 8;

    public static Trail from(Element annotated) {
        return new Trail(null, annotated);
    }

    public Trail then(Element next) {
        return next.equals(element) ? this : new Trail(this, next);
    }

    public Finding find(Problem problem, @Nullable Object... arguments) {
        return new Finding(problem, this, problem.describe(arguments));
    }

    public Rejection reject(Problem problem, @Nullable Object... arguments) {
        return find(problem, arguments).reject();
    }

    /** The elements, from the last back to the first. */
    Stream<Element> backwards() {
        return Stream.iterate(this, Objects::nonNull, Trail::before).map(Trail::element);
    }

    @Override
    public String toString() {
        // A class goes without saying where one of its members follows.
        List<String> steps = Stream.concat(
                        Stream.of(element), backwards().skip(1).filter(step -> !(step instanceof TypeElement)))
                .map(Trail::label)
                .collect(Collectors.toCollection(ArrayList::new));
        Collections.reverse(steps);
        if (steps.size() > MAX_SHOWN) {
            steps.subList(MAX_SHOWN / 2, steps.size() - MAX_SHOWN / 2).clear();
            steps.add(MAX_SHOWN / 2, "...");
        }
        return String.join(" → ", steps);
    }

    private static String label(Element element) {
        Element owner = element.getEnclosingElement();
        if (element instanceof TypeElement || owner == null) {
            return element.getSimpleName().toString();
        }
        return switch (element.getKind()) {
            case PARAMETER -> label(owner) + "(" + element.getSimpleName() + ")";
            case CONSTRUCTOR -> "new " + label(owner);
            default -> label(owner) + "." + element.getSimpleName();
        };
    }
}
