package dev.millrace.spi;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * What a finished run reports.
 *
 * @param counters the total of each counter that a function asked for
 */
public record JobResult(Map<String, Long> counters) {
    /** The counter of timers that were set for later by the timers that fired as the run finished. */
    public static final String DROPPED_TIMERS = "dropped timers";

    public JobResult {
        counters = Collections.unmodifiableMap(new TreeMap<>(counters));
    }

    /** The total of a counter, which is 0 if no function asked for it. */
    public long counter(String name) {
        return counters.getOrDefault(name, 0L);
    }
}
