package dev.millrace.embedded;

import dev.millrace.function.Counter;
import dev.millrace.spi.JobGraph;
import dev.millrace.spi.JobResult;
import dev.millrace.spi.Node;
import dev.millrace.spi.OperatorContext;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One run of a job: opens its steps, drains its sources, and closes everything. */
final class Run {
    private final JobGraph graph;
    private final InstantSource clock;
    private final Map<Node<?>, Step<?>> steps = new LinkedHashMap<>();
    private final Deque<Resource> resources = new ArrayDeque<>();
    private final Map<String, Total> counters = new HashMap<>();

    private long time = Long.MIN_VALUE;

    /** Whether it can matter when a row is run, so that none may wait, and timers are checked after each. */
    boolean followsClock;

    /** The event time of the row that is on its way through the steps. */
    long rowTime = OperatorContext.NO_TIME;

    /** The first failure. It is kept here because user code that sits between two steps may swallow or wrap it. */
    private @Nullable Failure failure;

    private record Resource(Step<?> owner, AutoCloseable closeable) {}

    private static final class Total implements Counter {
        long value;

        @Override
        public void add(long amount) {
            value += amount;
        }
    }

    Run(JobGraph graph, InstantSource clock) {
        this.graph = graph;
        this.clock = clock;
    }

    JobResult execute() {
        graph.nodes().forEach(node -> steps.put(node, create(node)));
        try {
            List<SourceStep<?>> sources = open();
            try {
                drain(sources);
            } catch (Failure first) {
                flushAfter(first);
            }
        } catch (Failure recorded) {
            // Reported below, once everything is closed.
        } finally {
            close();
        }
        if (failure != null) {
            if (failure.wasInterrupted()) {
                // Only now, as the flag would have kept channels from flushing as they closed.
                Thread.currentThread().interrupt();
            }
            throw failure.toJobException();
        }
        Map<String, Long> totals = new HashMap<>();
        counters.forEach((name, total) -> totals.put(name, total.value));
        return new JobResult(totals);
    }

    private void drain(List<SourceStep<?>> sources) {
        while (sources.size() > 1) {
            for (Iterator<SourceStep<?>> each = sources.iterator(); each.hasNext(); ) {
                SourceStep<?> source = each.next();
                if (!source.advance()) {
                    each.remove();
                    finishFrom(source);
                }
            }
            catchUp();
        }
        for (SourceStep<?> source : sources) {
            source.drain();
            finishFrom(source);
        }
    }

    /** Finishes the steps that a source feeds, while other sources may go on. */
    private void finishFrom(SourceStep<?> source) {
        for (Node<?> node : graph.nodes()) {
            if (step(sourceOf(node)).equals(source)) {
                Step<?> step = step(node);
                step.advanceTo(Long.MAX_VALUE);
                step.finish();
                throwIfFailed();
            }
        }
    }

    private static Node<?> sourceOf(Node<?> node) {
        return node.inputs().isEmpty() ? node : sourceOf(node.inputs().get(0));
    }

    void catchUp() {
        steps.values().forEach(Step::catchUp);
    }

    /** A source has no row for now, so none may wait for it. */
    void flush() {
        catchUp();
        for (Step<?> step : steps.values()) {
            step.flush();
            throwIfFailed();
        }
    }

    /** Whether steps may hold rows back. In one chain from a source that never waits, no output comes later for it. */
    private boolean mayReadAhead() {
        return graph.sinks().size() == 1
                && !followsClock
                && graph.nodes().stream()
                        .allMatch(node -> node instanceof Node.FromSource<?> from
                                ? from.source().neverWaits()
                                : node.inputs().size() == 1);
    }

    /** Rows that were held back came before the failure, so they still count, and so does a failure of theirs. */
    private void flushAfter(Failure first) {
        Failure earliest = first;
        for (Step<?> step :
                steps.values().stream().dropWhile(step -> !first.isIn(step)).toList()) {
            failure = null;
            try {
                step.flush();
                throwIfFailed();
            } catch (Failure earlier) {
                earliest = earlier;
            }
        }
        failure = earliest;
    }

    private Step<?> create(Node<?> node) {
        if (node instanceof Node.FromSource<?> source) {
            return new SourceStep<>(this, source);
        } else if (node instanceof Node.Plain<?, ?> plain) {
            return connect(plain);
        } else if (node instanceof Node.ByKey<?, ?, ?> keyed) {
            return connect(keyed);
        } else if (node instanceof Node.Side<?> side) {
            return connect(side);
        }
        return connect((Node.ToSink<?>) node);
    }

    private <I, O> Step<O> connect(Node.Plain<I, O> node) {
        return after(node.input(), new PlainStep<>(this, node));
    }

    private <I, K, O> Step<O> connect(Node.ByKey<I, K, O> node) {
        return after(node.input(), new KeyedStep<>(this, node));
    }

    private <T> Step<T> connect(Node.Side<T> node) {
        SideStep<T> step = new SideStep<>(this, node);
        step(node.inputs().get(0)).feed(node.tag(), step);
        return step;
    }

    private <T> Step<T> connect(Node.ToSink<T> node) {
        return after(node.input(), new SinkStep<>(this, node));
    }

    @SuppressWarnings("unchecked") // the step of a node gives that node's rows
    private <I, O> Step<O> after(Node<I> input, OperatorStep<I, O> step) {
        ((Step<I>) step(input)).feed(step);
        return step;
    }

    /** Sources open first, so that a missing input fails before any sink has touched its output. */
    private List<SourceStep<?>> open() {
        List<SourceStep<?>> sources = new ArrayList<>();
        List<Step<?>> others = new ArrayList<>();
        for (Step<?> step : steps.values()) {
            if (step instanceof SourceStep<?> source) {
                sources.add(source);
            } else {
                others.add(step);
            }
        }
        sources.forEach(Step::open);
        others.forEach(Step::open);
        graph.nodes().stream()
                .filter(node -> step(node).usesTime()
                        && sourceOf(node).type().timeAttribute().isPresent())
                .forEach(this::carryTimeTo);
        followsClock = others.stream().anyMatch(step -> step.usesTime() || step.hasTimers());
        if (mayReadAhead()) {
            others.forEach(Step::readAhead);
        }
        return sources;
    }

    /** Only the steps on the way to a node carry time for it, so that no batch elsewhere is cut short by a watermark. */
    private void carryTimeTo(Node<?> node) {
        for (Node<?> input : node.inputs()) {
            step(input).carryTimeTo(step(node));
            carryTimeTo(input);
        }
    }

    private Step<?> step(Node<?> node) {
        return Objects.requireNonNull(steps.get(node));
    }

    private void close() {
        while (!resources.isEmpty()) {
            Resource resource = resources.pop();
            try {
                resource.closeable().close();
            } catch (Throwable thrown) {
                if (failure == null) {
                    failure = new Failure(resource.owner(), thrown);
                } else if (!failure.equals(thrown)) { // a step that emits as it closes gets the failure back
                    failure.addSuppressed(thrown);
                }
            }
        }
    }

    /** Records that a step has failed, unless another did first, and returns the failure that is to unwind the stack. */
    Failure fail(Step<?> step, Throwable thrown) {
        if (failure == null) {
            failure = new Failure(step, thrown);
        }
        return failure;
    }

    void throwIfFailed() {
        if (failure != null) {
            throw failure;
        }
    }

    void closeAtEnd(Step<?> owner, AutoCloseable resource) {
        resources.push(new Resource(owner, resource));
    }

    long processingTime() {
        time = Math.max(time, clock.millis());
        return time;
    }

    Map<String, String> parameters() {
        return graph.parameters();
    }

    Counter counter(String name) {
        return counters.computeIfAbsent(name, unused -> new Total());
    }
}
