package dev.millrace.embedded;

import dev.millrace.spi.Engine;
import dev.millrace.spi.JobGraph;
import dev.millrace.spi.JobResult;

/** Runs a job in the calling thread. Each row goes all the way to the sinks before the next is read, so runs repeat exactly. */
public final class EmbeddedEngine implements Engine {
    private EmbeddedEngine() {}

    public static EmbeddedEngine create() {
        return new EmbeddedEngine();
    }

    @Override
    public JobResult run(JobGraph graph) {
        return new Run(graph).execute();
    }
}
