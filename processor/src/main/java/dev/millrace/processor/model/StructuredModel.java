package dev.millrace.processor.model;

/** A {@code @Structured} or {@code @Accumulator} class. */
public record StructuredModel(Origin origin, ValueType type) {}
