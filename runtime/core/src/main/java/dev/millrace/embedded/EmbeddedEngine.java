package dev.millrace.embedded;

import dev.millrace.spi.Engine;
import dev.millrace.spi.JobGraph;
import dev.millrace.spi.JobResult;
import java.time.InstantSource;
import java.util.Objects;

/** Runs a job in the calling thread. Each row goes all the way to the sinks before the next is read, so runs repeat exactly. */
public final class EmbeddedEngine implements Engine {
    private final InstantSource clock;

    private EmbeddedEngine(InstantSource clock) {
        this.clock = clock;
    }

    public static EmbeddedEngine create() {
        return new EmbeddedEngine(InstantSource.system());
    }

    /** This engine with another clock for timers and TTL. It is read as each row arrives, and while the input is idle. */
    public EmbeddedEngine clock(InstantSource clock) {
        return new EmbeddedEngine(Objects.requireNonNull(clock, "clock"));
    }

    @Override
    public JobResult run(JobGraph graph) {
        return new Run(graph, clock).execute();
    }
}
