package dev.millrace.embedded;

import dev.millrace.spi.KeyedList;
import dev.millrace.spi.KeyedState;
import java.util.ArrayList;
import java.util.List;

/** A list for each key that has elements. */
record HeapList<T>(KeyedState<List<T>> lists) implements KeyedList<T> {
    @Override
    public List<T> get() {
        List<T> list = lists.get();
        return list == null ? new ArrayList<>(1) : list;
    }

    @Override
    public void add(T element) {
        List<T> list = get();
        list.add(element);
        if (list.size() == 1) {
            lists.set(list);
        }
    }

    @Override
    public void set(List<T> elements) {
        if (elements.isEmpty()) {
            lists.clear();
        } else {
            lists.set(elements);
        }
    }
}
