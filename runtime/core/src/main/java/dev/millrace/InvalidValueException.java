package dev.millrace;

import org.jspecify.annotations.Nullable;

/** A value does not fit its data type. The message leads with the path to it, as in {@code Order.lines[].price}. */
public final class InvalidValueException extends MillraceException {
    private static final long serialVersionUID = 1;

    private static final int MAX_PATH_END = 80;

    private final String path;
    private final String problem;

    public InvalidValueException(String problem) {
        this("", problem, null);
    }

    public InvalidValueException(String problem, Throwable cause) {
        this("", problem, cause);
    }

    private InvalidValueException(String path, String problem, @Nullable Throwable cause) {
        super(path.isEmpty() ? problem : shorten(path) + ": " + problem, cause);
        this.path = path;
        this.problem = problem;
    }

    /** The path through a recursive class can have hundreds of steps. */
    private static String shorten(String path) {
        int headEnd = path.indexOf('.', MAX_PATH_END);
        int tailStart = path.lastIndexOf('.', path.length() - MAX_PATH_END);
        return headEnd < 0 || tailStart <= headEnd
                ? path
                : path.substring(0, headEnd) + ".." + path.substring(tailStart);
    }

    /** The same problem, as seen from the field, class or {@code []} that holds the value. */
    public InvalidValueException within(String holder) {
        String separator = path.isEmpty() || path.startsWith("[") ? "" : ".";
        return new InvalidValueException(holder + separator + path, problem, getCause());
    }
}
