package dev.millrace.spi;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A job as an engine sees it: its sinks, from which every other node is reached, and its parameters. */
public record JobGraph(List<Node.ToSink<?>> sinks, Map<String, String> parameters) {
    public JobGraph {
        sinks = List.copyOf(sinks);
        parameters = Map.copyOf(parameters);
    }

    /** Every node once, each after its input. */
    public List<Node<?>> nodes() {
        Set<Node<?>> nodes = new LinkedHashSet<>();
        sinks.forEach(sink -> visit(sink, nodes));
        return List.copyOf(nodes);
    }

    private static void visit(Node<?> node, Set<Node<?>> visited) {
        if (!visited.contains(node)) {
            node.inputs().forEach(input -> visit(input, visited));
            visited.add(node);
        }
    }
}
