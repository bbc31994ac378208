package dev.millrace.processor.read;

import dev.millrace.processor.diagnostics.Problem;
import dev.millrace.processor.diagnostics.Trail;
import dev.millrace.processor.model.JavaType;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/**
 * A Java type where it is used, with its type variables replaced and its annotations read.
 *
 * @param element the class, if the type is a declared one
 * @param parts the type arguments, the component of an array, or the bound of a wildcard
 * @param hint the text of its {@code @TypeHint}
 */
record TypeUse(
        JavaType javaType,
        @Nullable TypeElement element,
        List<TypeUse> parts,
        boolean nullable,
        @Nullable String hint) {
    static TypeUse of(TypeElement type, List<TypeUse> arguments) {
        JavaType[] javaTypes = arguments.stream().map(TypeUse::javaType).toArray(JavaType[]::new);
        return new TypeUse(Mirrors.javaType(type).with(javaTypes), type, arguments, true, null);
    }

    TypeUse withNullable(boolean nullable) {
        return new TypeUse(javaType, element, parts, nullable, hint);
    }

    TypeUse withHint(@Nullable String hint) {
        return new TypeUse(javaType, element, parts, nullable, hint);
    }

    /** This type with a further hint, which must agree with any that it has. */
    TypeUse hinted(@Nullable String outer, Trail trail) {
        if (outer == null || outer.equals(hint)) {
            return this;
        }
        return withHint(
                hint == null
                        ? outer
                        : Hints.merge(Hints.parse(outer, trail), Hints.parse(hint, trail), javaType, trail)
                                .toString());
    }

    TypeElement requireElement() {
        return Objects.requireNonNull(element);
    }

    boolean is(Class<?> javaClass) {
        return javaType.is(javaClass);
    }

    boolean isWildcard() {
        return javaType instanceof JavaType.Wildcard;
    }

    /** Whether it has a type variable that nothing binds. */
    boolean isUnbound() {
        return flatten().anyMatch(use -> use.javaType instanceof JavaType.Variable);
    }

    boolean isRaw() {
        return element != null && parts.size() != element.getTypeParameters().size();
    }

    /** This type and every type within it. */
    Stream<TypeUse> flatten() {
        return Stream.concat(Stream.of(this), parts.stream().flatMap(TypeUse::flatten));
    }

    /** Checks that generated code in a package can write this type down. */
    void requireNameable(String from, Trail trail) {
        for (TypeUse use : flatten().toList()) {
            if (use.javaType instanceof JavaType.Variable) {
                throw trail.reject(Problem.UNBOUND_VARIABLE, use.javaType);
            } else if (use.isRaw()) {
                throw trail.reject(Problem.RAW_TYPE, use.javaType);
            } else if (use.element != null) {
                Mirrors.requireVisible(use.element, from, trail);
            }
        }
    }
}
