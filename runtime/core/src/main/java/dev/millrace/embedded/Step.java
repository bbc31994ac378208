package dev.millrace.embedded;

import dev.millrace.function.Counter;
import dev.millrace.spi.Emitter;
import dev.millrace.spi.Node;
import dev.millrace.spi.OperatorContext;
import dev.millrace.spi.OutputTag;
import dev.millrace.types.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A node of the graph while it runs. It gives rows of {@code O} to the steps that it feeds. */
abstract class Step<O> implements OperatorContext {
    final Run run;
    private final Node<O> node;
    /** The steps that this one feeds, and that carry event time. */
    private final List<Step<?>> timed = new ArrayList<>();

    private long watermark = Long.MIN_VALUE;
    private final List<Emitter<O>> consumers = new ArrayList<>();
    private final Map<OutputTag<?>, List<Emitter<?>>> sideConsumers = new HashMap<>();

    Step(Run run, Node<O> node) {
        this.run = run;
        this.node = node;
    }

    /** Starts the step, which will emit to {@code out}. */
    abstract void start(Emitter<O> out) throws Exception;

    /** Lets the step gather rows before it runs them. */
    void readAhead() {}

    /** Runs the rows that the engine has gathered for the step, and its timers that are due. */
    void catchUp() {}

    /** Passes on the rows that the step holds back. */
    void flush() {}

    /** Whether the step itself reads the clock, watermarks or the times of rows. */
    boolean usesTime() {
        return false;
    }

    boolean hasTimers() {
        return false;
    }

    /** Has this step pass watermarks on to one that it feeds. */
    void carryTimeTo(Step<?> next) {
        if (!timed.contains(next)) {
            timed.add(next);
        }
    }

    final boolean carriesTime() {
        return !timed.isEmpty();
    }

    /** Raises the watermark. The rows that are held back, and those of the timers, go ahead of it. */
    final void advanceTo(long later) {
        if (later > watermark) {
            flush();
            run.throwIfFailed();
            watermark = later;
            fireEventTimers();
            run.throwIfFailed();
            // The last one is given to each step as it finishes, after what the step before emits at its end.
            if (later < Long.MAX_VALUE) {
                timed.forEach(next -> next.advanceTo(later));
            }
        }
    }

    void fireEventTimers() {}

    /** The input has ended. */
    abstract void finish();

    /** Whether the message of what this step threw says where it failed, so that the step need not be named. */
    boolean isExplainedBy(Throwable thrown) {
        return false;
    }

    final String name() {
        return node.name();
    }

    final void feed(Emitter<O> consumer) {
        consumers.add(consumer);
    }

    final <T> void feed(OutputTag<T> tag, Emitter<T> consumer) {
        sideConsumers.computeIfAbsent(tag, unused -> new ArrayList<>()).add(consumer);
    }

    final void open() {
        try {
            start(fork(consumers, node.type()));
        } catch (Throwable thrown) {
            throw run.fail(this, thrown);
        }
    }

    /** Each consumer owns its row, so all but the last get a copy. */
    private static <T> Emitter<T> fork(List<Emitter<T>> consumers, DataType<T> type) {
        int last = consumers.size() - 1;
        return last == 0
                ? consumers.get(0)
                : (kind, row) -> {
                    for (int i = 0; i <= last; i++) {
                        consumers
                                .get(i)
                                .emit(kind, i == last ? row : type.cell().copy(row));
                    }
                };
    }

    @Override
    @SuppressWarnings("unchecked") // the consumers of a tag take its rows
    public final <T> Emitter<T> sideOutput(OutputTag<T> tag) {
        return fork(
                sideConsumers.getOrDefault(tag, List.of()).stream()
                        .map(each -> (Emitter<T>) each)
                        .toList(),
                tag.type());
    }

    @Override
    public final long watermark() {
        return watermark;
    }

    @Override
    public final long rowTime() {
        return run.rowTime;
    }

    @Override
    public final void setRowTime(long time) {
        run.rowTime = time;
    }

    @Override
    public final long processingTime() {
        return run.processingTime();
    }

    @Override
    public final void closeAtEnd(AutoCloseable resource) {
        run.closeAtEnd(this, resource);
    }

    @Override
    public final Map<String, String> parameters() {
        return run.parameters();
    }

    @Override
    public final Counter counter(String name) {
        return run.counter(name);
    }
}
