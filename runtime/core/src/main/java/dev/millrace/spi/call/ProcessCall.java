package dev.millrace.spi.call;

import dev.millrace.spi.OutputTag;
import dev.millrace.types.DataType;
import java.io.Serializable;
import java.util.List;

/** A process function from rows of {@code I} to rows of {@code O}. One that has no use for a key is of both kinds. */
public interface ProcessCall<I, O> extends Serializable {
    String name();

    DataType<O> type();

    List<OutputTag<?>> sideOutputs();

    /** Whether the function has {@code onTimer}. */
    boolean hasTimers();

    /** Creates the function, sets its fields and opens it. */
    Processor<I> open(ProcessHost<O> host);

    /** One that can run on a flow that has no key. */
    interface Unkeyed<I, O> extends ProcessCall<I, O> {}

    /** One that can run on a flow whose key is a {@code K}. */
    interface Keyed<K, I, O> extends ProcessCall<I, O> {}
}
