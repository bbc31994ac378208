package dev.millrace.processor.diagnostics;

import java.util.List;

/** One occurrence of a problem, at the end of a trail. */
public record Finding(Problem problem, Trail trail, String text) {
    public String message() {
        return "[" + problem.code() + "] " + trail + ": " + text;
    }

    public Rejection reject() {
        return new Rejection(List.of(this));
    }
}
