package dev.millrace.processor.read;

import dev.millrace.processor.diagnostics.Finding;
import dev.millrace.processor.diagnostics.Problem;
import dev.millrace.processor.diagnostics.Trail;

/** A type does not exist yet. Another processor may still generate it, so its reader waits for the next round. */
public final class Unresolved extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient Finding finding;

    Unresolved(Trail trail, Object what) {
        super(null, null, false, false);
        this.finding = trail.find(Problem.UNRESOLVED, what);
    }

    /** What to report if the type never appears. */
    public Finding finding() {
        return finding;
    }
}
