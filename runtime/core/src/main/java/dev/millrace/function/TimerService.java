package dev.millrace.function;

/**
 * The clock, and the timers of the current key. Times are milliseconds since the epoch. A key has at most one timer for
 * each time.
 */
public interface TimerService {
    long currentProcessingTime();

    /** Has {@code onTimer} called once the clock has reached a time. If it already has, that is before the next row. */
    void registerProcessingTimeTimer(long time);

    /** Deletes a timer, if there is one. */
    void deleteProcessingTimeTimer(long time);
}
