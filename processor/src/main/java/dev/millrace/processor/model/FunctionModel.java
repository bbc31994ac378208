package dev.millrace.processor.model;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A user's function.
 *
 * @param name the name in SQL
 * @param accumulator present if the kind accumulates
 * @param batchSize the most rows in a call to a vectorized function, whose signatures are those for one row; otherwise 0
 */
public record FunctionModel(
        Origin origin,
        FunctionKind kind,
        String name,
        List<Constructor> constructors,
        List<Signature> signatures,
        @Nullable ValueType accumulator,
        Set<Hook> hooks,
        int batchSize) {
    /** The methods that a function may have or lack. */
    public enum Hook {
        OPEN,
        OPEN_WITH_CONTEXT,
        CLOSE,
        CREATE_ACCUMULATOR,
        MERGE,
        EMIT_UPDATE_WITH_RETRACT
    }

    /** A constructor, whose parameters need not be data. */
    public record Constructor(List<String> names, List<JavaType> types, boolean isVarargs) {}

    public boolean has(Hook hook) {
        return hooks.contains(hook);
    }

    public boolean isVectorized() {
        return batchSize > 0;
    }

    public boolean needsArguments() {
        return constructors.stream()
                .noneMatch(constructor -> constructor.types().isEmpty());
    }

    public ValueType requireAccumulator() {
        return Objects.requireNonNull(accumulator);
    }
}
