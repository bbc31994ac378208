package dev.millrace;

/** A job has stopped. The message names the step, the function and the key; the cause is what was thrown there. */
public final class JobException extends MillraceException {
    private static final long serialVersionUID = 1;

    public JobException(String message, Throwable cause) {
        super(message, cause);
    }
}
