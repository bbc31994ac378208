package dev.millrace;

import org.jspecify.annotations.Nullable;

/** A failure whose message is written for the user, and says all that is needed without its stack trace. */
public class MillraceException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public MillraceException(String message) {
        super(message);
    }

    public MillraceException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
