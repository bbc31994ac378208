package dev.millrace.spi;

import dev.millrace.function.FunctionContext;

/** What an engine offers every operator. */
public interface OperatorContext extends FunctionContext {
    /** Has the engine close a resource when the run ends, however it ends. The last one given is closed first. */
    void closeAtEnd(AutoCloseable resource);
}
