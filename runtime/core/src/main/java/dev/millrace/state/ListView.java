package dev.millrace.state;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A list in an accumulator. It offers only what an engine can do without holding the whole list in memory. */
public final class ListView<T extends @Nullable Object> {
    private List<T> list = new ArrayList<>();

    /** An empty list. */
    public ListView() {}

    /** The elements, in the order in which they were added. */
    public Iterable<T> get() {
        return list;
    }

    /** All the elements at once. */
    public List<T> getList() {
        return list;
    }

    /** Replaces the elements. */
    public void setList(List<T> elements) {
        list = new ArrayList<>(elements);
    }

    public void add(T element) {
        list.add(element);
    }

    public void addAll(List<? extends T> elements) {
        list.addAll(elements);
    }

    /** Removes the first element that equals this one, and returns whether there was any. */
    public boolean remove(T element) {
        return list.remove(element);
    }

    public void clear() {
        list.clear();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ListView<?> view && list.equals(view.list);
    }

    @Override
    public int hashCode() {
        return list.hashCode();
    }

    @Override
    public String toString() {
        return list.toString();
    }
}
