package dev.millrace.benchmarks.handwritten;

/** Writes and reads one class. It takes no nulls, and trusts the bytes that it reads. */
public interface Format<T> {
    void write(T value, Buffer out);

    T read(Buffer in);
}
