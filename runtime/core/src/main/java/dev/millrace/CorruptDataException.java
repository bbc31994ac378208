package dev.millrace;

import org.jspecify.annotations.Nullable;

/** Bytes are truncated or damaged, or were written for another type. Reading fails in no other way. */
public final class CorruptDataException extends MillraceException {
    private static final long serialVersionUID = 1;

    public CorruptDataException(String problem) {
        this(problem, null);
    }

    public CorruptDataException(String problem, @Nullable Throwable cause) {
        super("Cannot read the bytes: " + problem, cause);
    }
}
