package dev.millrace.processor.model;

import dev.millrace.types.TimeAttribute;
import org.jspecify.annotations.Nullable;

/** A {@code @Structured} or {@code @Accumulator} class. */
public record StructuredModel(
        Origin origin, ValueType type, @Nullable TimeAttribute time) {}
