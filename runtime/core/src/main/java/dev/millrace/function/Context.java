package dev.millrace.function;

/** What a process function can learn during a call. Where the flow has no key, {@code K} is {@code Void}. */
public interface Context<K> {
    /** The key of the row or the timer. It is null if the key column is. */
    K key();

    TimerService timers();
}
