package dev.millrace.spi;

import java.util.List;

/** The list that an operator keeps for the current key. An engine can add to it without reading it. */
public interface KeyedList<T> {
    /** The elements. A change to the list or to one of them is sure to be kept only after {@link #set}. */
    List<T> get();

    void add(T element);

    /** Hands a list over to the state. An empty one leaves nothing behind. */
    void set(List<T> elements);
}
