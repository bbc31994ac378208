package dev.millrace.benchmarks.serializers;

import java.io.IOException;

/** Writes a value to a buffer that it reuses, and reads a new one back. */
@FunctionalInterface
interface RoundTrip<T> {
    T apply(T value) throws IOException;
}
