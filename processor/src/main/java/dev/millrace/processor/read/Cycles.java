package dev.millrace.processor.read;

import dev.millrace.processor.model.Backlink;
import dev.millrace.processor.model.JavaType;
import dev.millrace.processor.model.ValueType;
import dev.millrace.types.LogicalType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Reads each class once, and finds those that contain themselves.
 *
 * <p>This is Tarjan's search for strongly connected components. While a component is open, each further mention of a
 * class in it becomes a {@link Backlink}, so a type grows with its classes and not with the paths between them.
 */
final class Cycles {

    private record Component(ValueType root, Set<Object> members) {}

    private final Map<Object, Component> closed = new HashMap<>();
    private final List<Object> open = new ArrayList<>();
    private final Map<Object, Integer> positions = new HashMap<>();
    private final Map<Object, ValueType> finished = new HashMap<>();
    private final Map<Object, Backlink> links = new HashMap<>();

    /** The earliest open class that the class being read refers back to. */
    private int lowest = Integer.MAX_VALUE;

    /** The type of the class that {@code key} stands for. */
    ValueType read(Object key, JavaType javaType, Supplier<ValueType> reader) {
        Integer position = positions.get(key);
        if (position != null) {
            lowest = Math.min(lowest, position);
            Backlink backlink = links.computeIfAbsent(key, unused -> new Backlink());
            return new ValueType(javaType, LogicalType.recursive(javaType.toString()), backlink);
        }
        Component known = closed.get(key);
        return known != null && known.members().stream().noneMatch(positions::containsKey)
                ? known.root()
                : visit(key, reader);
    }

    private ValueType visit(Object key, Supplier<ValueType> reader) {
        Mark mark = mark();
        positions.put(key, open.size());
        open.add(key);
        lowest = Integer.MAX_VALUE;
        ValueType type;
        try {
            type = reader.get();
        } catch (RuntimeException e) {
            reset(mark);
            throw e;
        }
        finished.put(key, type);
        if (lowest < mark.classes()) {
            lowest = Math.min(lowest, mark.lowest());
            return type;
        }
        boolean immutable = type.isImmutable();
        Set<Object> members = Set.copyOf(open.subList(mark.classes(), open.size()));
        for (Object member : members) {
            Backlink link = links.get(member);
            if (link != null) {
                link.tie(Objects.requireNonNull(finished.get(member)), immutable);
            }
        }
        closed.put(key, new Component(type, members));
        reset(mark);
        return type;
    }

    /** Whether a class is in a cycle with one that is still being read. */
    boolean isOpen(Object key) {
        return positions.containsKey(key);
    }

    /** A point in the search. */
    record Mark(int classes, int lowest) {}

    Mark mark() {
        return new Mark(open.size(), lowest);
    }

    /** Forgets the open classes that were met since a mark. */
    void reset(Mark mark) {
        while (open.size() > mark.classes()) {
            Object key = open.remove(open.size() - 1);
            positions.remove(key);
            finished.remove(key);
            links.remove(key);
        }

        lowest = mark.lowest();
    }
}
