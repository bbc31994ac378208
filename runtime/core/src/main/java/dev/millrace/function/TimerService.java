package dev.millrace.function;

/**
 * The two clocks, and the timers of the current key. Times are milliseconds since the epoch. A key has at most one timer for
 * each time on each clock.
 */
public interface TimerService {
    long currentProcessingTime();

    /** Has {@code onTimer} called once the clock has reached a time. If it already has, that is before the next row. */
    void registerProcessingTimeTimer(long time);

    /** Deletes a timer, if there is one. */
    void deleteProcessingTimeTimer(long time);

    /** No further row is expected at or before this time. It starts as the least long, and is the greatest once the input has ended. */
    long currentWatermark();

    /** Has {@code onTimer} called when the watermark next rises, if it has then reached a time. */
    void registerEventTimeTimer(long time);

    /** Deletes a timer, if there is one. */
    void deleteEventTimeTimer(long time);
}
