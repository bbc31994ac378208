package dev.millrace.spi.call;

import dev.millrace.function.TimeDomain;

/** An open process function. */
public interface Processor<I> {
    void processElement(I row);

    /** Only a function that has {@code onTimer} overrides this, and only such a function can set timers. */
    default void onTimer(long time, TimeDomain domain) {}
}
