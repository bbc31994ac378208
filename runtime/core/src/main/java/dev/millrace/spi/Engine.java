package dev.millrace.spi;

import dev.millrace.JobException;

/** Runs job graphs. */
public interface Engine {
    /** Runs a job to its end, or throws {@link JobException} once all that it opened is closed. */
    JobResult run(JobGraph graph);
}
