package dev.millrace.processor.read;

import dev.millrace.processor.diagnostics.Problem;
import dev.millrace.processor.diagnostics.Trail;
import dev.millrace.processor.model.JavaType;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import javax.lang.model.element.TypeElement;

/** Checks the type arguments that the processor works out, which the compiler would first see in generated code. */
record Bounds(ClassFiles files, Trail trail) {
    /** A class with the bound of each wildcard for its argument, which is how it is read and built. */
    TypeUse withoutWildcards(TypeUse mention) {
        TypeUse use = TypeUse.of(
                mention.requireElement(),
                mention.parts().stream().map(this::upper).toList());
        for (int i = 0; i < use.parts().size(); i++) {
            if (mention.parts().get(i).isWildcard() && !admits(use, i)) {
                throw trail.reject(
                        Problem.OUT_OF_BOUNDS,
                        mention.javaType(),
                        use.javaType(),
                        use.requireElement().getTypeParameters().get(i).getSimpleName());
            }
        }
        return use;
    }

    /** A type argument, or the upper bound of one that is a wildcard. */
    TypeUse upper(TypeUse argument) {
        if (!(argument.javaType() instanceof JavaType.Wildcard wildcard)) {
            return argument;
        } else if (!wildcard.isUpper() || argument.parts().isEmpty()) {
            throw trail.reject(Problem.OPEN_TYPE, wildcard);
        }
        return upper(argument.parts().get(0).withHint(argument.hint()));
    }

    /** Whether the argument at an index is within the bounds of its variable. */
    boolean admits(TypeUse use, int index) {
        Member<TypeElement> member = Member.of(use, files);
        return member.element().getTypeParameters().get(index).getBounds().stream()
                .allMatch(bound -> isSubtype(use.parts().get(index), member.use(bound, trail)));
    }

    /** An unbound variable passes, as it has an error of its own. */
    boolean isSubtype(TypeUse sub, TypeUse sup) {
        if (sup.is(Object.class)
                || sub.isUnbound()
                || sup.isUnbound()
                || sub.javaType().equals(sup.javaType())) {
            return true;
        } else if (sub.isWildcard() || sup.isWildcard()) {
            return isSubtype(upper(sub), upper(sup));
        } else if (sub.javaType() instanceof JavaType.Array) {
            return sup.javaType() instanceof JavaType.Array array
                    ? !(sub.parts().get(0).javaType() instanceof JavaType.Primitive)
                            && !(array.component() instanceof JavaType.Primitive)
                            && isSubtype(sub.parts().get(0), sup.parts().get(0))
                    : sup.is(Serializable.class) || sup.is(Cloneable.class);
        }
        return sub.element() != null
                && asSupertype(sub, sup)
                        .filter(found -> found.parts().size() >= sup.parts().size())
                        .filter(found -> IntStream.range(0, sup.parts().size())
                                .allMatch(i -> contains(
                                        sup.parts().get(i), found.parts().get(i))))
                        .isPresent();
    }

    private boolean contains(TypeUse wanted, TypeUse argument) {
        if (!(wanted.javaType() instanceof JavaType.Wildcard wildcard)) {
            return wanted.isUnbound()
                    || argument.isUnbound()
                    || wanted.javaType().equals(argument.javaType());
        }
        List<TypeUse> bound = wanted.parts();
        return bound.isEmpty()
                || (wildcard.isUpper() ? isSubtype(argument, bound.get(0)) : isSubtype(bound.get(0), argument));
    }

    /** The class of {@code wanted}, with the arguments that a class gives it by extending it. */
    Optional<TypeUse> asSupertype(TypeUse use, TypeUse wanted) {
        if (use.javaType().erased().equals(wanted.javaType().erased())) {
            return Optional.of(use);
        }
        return Member.of(use, files)
                .supertypes(trail)
                .flatMap(supertype -> asSupertype(supertype, wanted).stream())
                .findFirst();
    }
}
