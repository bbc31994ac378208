package dev.millrace.processor.read;

import dev.millrace.processor.model.JavaType;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/**
 * What, besides a Java type itself, decides how it is read.
 *
 * @param viewpoint the package in which code for the type is generated
 * @param converters the converter for each type that has one, and empty for a type within what it is converted to
 */
record Scope(String viewpoint, Map<JavaType, Optional<TypeElement>> converters, Place place) {
    /** Where a value lives, as far as views care. */
    enum Place {
        DATA,
        ACCUMULATOR,
        ACCUMULATOR_FIELD
    }

    Scope at(Place place) {
        return new Scope(viewpoint, converters, place);
    }

    Scope from(String viewpoint) {
        return new Scope(viewpoint, converters, place);
    }

    /** This scope with a converter for a type, or with none. */
    Scope converting(JavaType type, @Nullable TypeElement converter) {
        Map<JavaType, Optional<TypeElement>> changed = new HashMap<>(converters);
        changed.put(type, Optional.ofNullable(converter));
        return new Scope(viewpoint, changed, place);
    }

    Optional<TypeElement> converterOf(JavaType type) {
        return converters.getOrDefault(type, Optional.empty());
    }
}
