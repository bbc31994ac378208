package dev.millrace.pipeline.internal;

import dev.millrace.MillraceException;
import dev.millrace.function.TimerService;
import dev.millrace.spi.JobResult;
import dev.millrace.spi.KeyedContext;
import dev.millrace.spi.KeyedTimers;
import dev.millrace.spi.OperatorContext;
import dev.millrace.state.internal.CallScope;
import org.jspecify.annotations.Nullable;

/** The timers of a process function. */
final class FunctionTimers implements TimerService {
    private final OperatorContext context;
    private final CallScope scope;
    private final @Nullable KeyedTimers timers;
    private boolean finishing;

    /** Only a function that is keyed has a handler. */
    FunctionTimers(OperatorContext context, CallScope scope, KeyedTimers.@Nullable Handler handler) {
        this.context = context;
        this.scope = scope;
        this.timers = handler == null ? null : ((KeyedContext<?>) context).timers("timers", handler);
    }

    @Override
    public long currentProcessingTime() {
        return context.processingTime();
    }

    @Override
    public void registerProcessingTimeTimer(long time) {
        KeyedTimers pending = timers();
        if (finishing && time > currentProcessingTime()) {
            context.counter(JobResult.DROPPED_TIMERS).add(1);
        } else {
            pending.register(time);
        }
    }

    @Override
    public void deleteProcessingTimeTimer(long time) {
        timers().delete(time);
    }

    private KeyedTimers timers() {
        scope.require("A timer");
        if (timers == null) {
            throw new MillraceException("A timer needs a keyed flow, and a method void onTimer(long time)");
        }
        return timers;
    }

    /** Fires each pending timer once. One that sets itself again for later would otherwise never let the job end. */
    void finish() {
        finishing = true;
        if (timers != null) {
            timers.fireAll();
        }
    }
}
