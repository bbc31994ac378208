package dev.millrace.spi;

import dev.millrace.function.FunctionContext;

/** What an engine offers every operator. */
public interface OperatorContext extends FunctionContext {
    /** Has the engine close a resource when the run ends, however it ends. The last one given is closed first. */
    void closeAtEnd(AutoCloseable resource);

    /** The clock, in milliseconds since the epoch. It never goes back during a run. */
    long processingTime();

    /** Where the rows of one of the node's side outputs go. */
    <T> Emitter<T> sideOutput(OutputTag<T> tag);
}
