package dev.millrace.spi;

/** Carries what a user's function threw up to the engine, which adds the step and the key. */
public final class FunctionException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String function;

    /** A failure of {@code function}, described as in {@code avgTemp (AvgTemp.accumulate)}. */
    public FunctionException(String function, Throwable cause) {
        super("Function " + function + " failed: " + cause, cause);
        this.function = function;
    }

    public String function() {
        return function;
    }
}
