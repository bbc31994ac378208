package dev.millrace.spi;

import dev.millrace.types.Change;
import dev.millrace.types.DataType;
import dev.millrace.types.LogicalType;
import java.util.List;

/** A step of a job, which gives rows of {@code T}. Nodes are immutable, and are told apart by identity. */
public abstract sealed class Node<T> {
    /** How many steps may follow one another. An engine passes a row down them on one stack. */
    public static final int MAX_CHAIN = 500;

    private final String name;
    private final DataType<T> type;
    private final List<Node<?>> inputs;
    private final List<OutputTag<?>> sideOutputs;
    private final int chain;

    private Node(String name, DataType<T> type, List<Node<?>> inputs) {
        this(name, type, inputs, List.of());
    }

    private Node(String name, DataType<T> type, List<Node<?>> inputs, List<OutputTag<?>> sideOutputs) {
        if (name.isBlank()) {
            throw new IllegalArgumentException("The name of a step must not be blank");
        }
        if (holdsView(type.logicalType())) {
            throw new IllegalArgumentException("A view can only be in an accumulator, not in rows of " + type);
        }
        this.name = name;
        this.type = type;
        this.inputs = inputs;
        this.sideOutputs = List.copyOf(sideOutputs);
        this.chain = 1 + inputs.stream().mapToInt(input -> input.chain).max().orElse(0);
        if (chain > MAX_CHAIN) {
            throw new IllegalArgumentException("A job cannot chain more than " + MAX_CHAIN + " steps");
        }
    }

    private static boolean holdsView(LogicalType type) {
        return type.kind() == LogicalType.Kind.LIST_VIEW
                || type.kind() == LogicalType.Kind.MAP_VIEW
                || type.children().stream().anyMatch(Node::holdsView);
    }

    public String name() {
        return name;
    }

    public DataType<T> type() {
        return type;
    }

    public List<Node<?>> inputs() {
        return inputs;
    }

    /** The further outputs that the step has. */
    public List<OutputTag<?>> sideOutputs() {
        return sideOutputs;
    }

    /** The same step under another name. */
    public abstract Node<T> named(String name);

    /** Reads a source. */
    public static final class FromSource<T> extends Node<T> {
        private final Source<T> source;

        public FromSource(String name, Source<T> source) {
            super(name, source.type(), List.of());
            this.source = source;
        }

        public Source<T> source() {
            return source;
        }

        @Override
        public Node<T> named(String name) {
            return new FromSource<>(name, source);
        }
    }

    /** Runs an operator that keeps nothing by key. */
    public static final class Plain<I, O> extends Node<O> {
        private final Node<I> input;
        private final Operator.Factory<OperatorContext, I, O> operator;

        public Plain(String name, DataType<O> type, Node<I> input, Operator.Factory<OperatorContext, I, O> operator) {
            this(name, type, input, List.of(), operator);
        }

        public Plain(
                String name,
                DataType<O> type,
                Node<I> input,
                List<OutputTag<?>> sideOutputs,
                Operator.Factory<OperatorContext, I, O> operator) {
            super(name, type, List.of(input), sideOutputs);
            this.input = input;
            this.operator = operator;
        }

        public Node<I> input() {
            return input;
        }

        public Operator.Factory<OperatorContext, I, O> operator() {
            return operator;
        }

        @Override
        public Node<O> named(String name) {
            return new Plain<>(name, type(), input, sideOutputs(), operator);
        }
    }

    /** Runs an operator that sees all the rows of a key, and keeps state for it. */
    public static final class ByKey<I, K, O> extends Node<O> {
        private final Node<I> input;
        private final KeySelector<I, K> key;
        private final Operator.Factory<KeyedContext<K>, I, O> operator;

        public ByKey(
                String name,
                DataType<O> type,
                Node<I> input,
                KeySelector<I, K> key,
                Operator.Factory<KeyedContext<K>, I, O> operator) {
            this(name, type, input, key, List.of(), operator);
        }

        public ByKey(
                String name,
                DataType<O> type,
                Node<I> input,
                KeySelector<I, K> key,
                List<OutputTag<?>> sideOutputs,
                Operator.Factory<KeyedContext<K>, I, O> operator) {
            super(name, type, List.of(input), sideOutputs);
            this.input = input;
            this.key = key;
            this.operator = operator;
        }

        public Node<I> input() {
            return input;
        }

        public KeySelector<I, K> key() {
            return key;
        }

        public Operator.Factory<KeyedContext<K>, I, O> operator() {
            return operator;
        }

        @Override
        public Node<O> named(String name) {
            return new ByKey<>(name, type(), input, key, sideOutputs(), operator);
        }
    }

    /** The rows that another node emits to one of its side outputs. */
    public static final class Side<T> extends Node<T> {
        private final OutputTag<T> tag;

        public Side(String name, Node<?> input, OutputTag<T> tag) {
            super(name, tag.type(), List.of(input));
            if (!input.sideOutputs().contains(tag)) {
                throw new IllegalArgumentException("Step " + input.name() + " has no side output " + tag + ". It has "
                        + (input.sideOutputs().isEmpty()
                                ? "none: ask the flow that process(...) returned"
                                : input.sideOutputs()));
            }
            this.tag = tag;
        }

        public OutputTag<T> tag() {
            return tag;
        }

        @Override
        public Node<T> named(String name) {
            return new Side<>(name, inputs().get(0), tag);
        }
    }

    /** Writes to a sink. */
    public static final class ToSink<T> extends Node<T> {
        private final Node<T> input;
        private final Sink<?> sink;
        private final Operator.Factory<OperatorContext, T, T> operator;

        /** Writes the rows, which must all be inserts. */
        public ToSink(String name, Node<T> input, Sink<? super T> sink) {
            this(name, input, sink, rowsTo(sink, input.type()));
        }

        private ToSink(String name, Node<T> input, Sink<?> sink, Operator.Factory<OperatorContext, T, T> operator) {
            super(name, input.type(), List.of(input));
            this.input = input;
            this.sink = sink;
            this.operator = operator;
        }

        private static <T> Operator.Factory<OperatorContext, T, T> rowsTo(Sink<? super T> sink, DataType<T> type) {
            return (context, out) -> SinkOperator.<T, T>open(sink, type, false, context);
        }

        /** Writes the changelog. */
        public static <T> ToSink<T> ofChanges(String name, Node<T> input, Sink<? super Change<T>> sink) {
            DataType<Change<T>> type = Change.type(input.type());
            return new ToSink<>(
                    name, input, sink, (context, out) -> SinkOperator.<T, Change<T>>open(sink, type, true, context));
        }

        public Node<T> input() {
            return input;
        }

        public Sink<?> sink() {
            return sink;
        }

        /** The operator that feeds the sink. It emits nothing. */
        public Operator.Factory<OperatorContext, T, T> operator() {
            return operator;
        }

        @Override
        public Node<T> named(String name) {
            return new ToSink<>(name, input, sink, operator);
        }
    }
}
