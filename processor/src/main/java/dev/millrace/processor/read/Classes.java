package dev.millrace.processor.read;

import dev.millrace.processor.diagnostics.Trail;
import java.util.function.Predicate;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;

/**
 * The classes of one round, as the readers get at them.
 *
 * @param isUnfinished whether another processor has yet to add members to a class
 */
record Classes(Elements elements, ClassFiles files, Predicate<TypeElement> isUnfinished) {
    Hierarchy hierarchy(TypeUse use, Trail trail) {
        return new Hierarchy(use, this, trail);
    }
}
