package dev.millrace.processor.diagnostics;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Abandons one annotated class because of errors. The others carry on. */
public final class Rejection extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient List<Finding> findings;

    Rejection(List<Finding> findings) {
        super(null, null, false, false);
        this.findings = findings;
    }

    public List<Finding> findings() {
        return findings;
    }

    /** Reads every item, even after one is rejected, so that the user sees all the errors at once. */
    public static <T, R> List<R> readAll(List<? extends T> items, Function<T, R> read) {
        List<R> results = new ArrayList<>();
        List<Finding> findings = new ArrayList<>();
        for (T item : items) {
            try {
                results.add(read.apply(item));
            } catch (Rejection rejection) {
                findings.addAll(rejection.findings);
            }
        }
        if (!findings.isEmpty()) {
            throw new Rejection(findings);
        }
        return results;
    }
}
