package dev.millrace.processor.model;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A class in a cycle, where it is met again. It is tied to its target once the whole cycle has been read. */
public final class Backlink implements Shape {
    private @Nullable ValueType target;
    private boolean immutable = true;

    /** Ties the link. A cycle is immutable as a whole, or not at all. */
    public void tie(ValueType target, boolean immutable) {
        this.target = target;
        this.immutable = immutable;
    }

    public ValueType target() {
        return Objects.requireNonNull(target);
    }

    @Override
    public boolean isImmutable() {
        return immutable;
    }
}
