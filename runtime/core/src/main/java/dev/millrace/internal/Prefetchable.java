package dev.millrace.internal;

/** A value in state that has further objects behind it, which the engine has the processor fetch ahead of their use. */
public interface Prefetchable {
    /** Reads a little of each object. The result means nothing, but keeps the JIT compiler from dropping the reads. */
    int prefetch();
}
