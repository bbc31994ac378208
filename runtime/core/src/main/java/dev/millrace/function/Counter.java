package dev.millrace.function;

/** A total that a run reports when it ends. */
public interface Counter {
    void add(long amount);

    default void increment() {
        add(1);
    }
}
