package dev.millrace.types;

/** What a row of a changelog does to its table. */
public enum RowKind {
    INSERT("+I"),
    /** Takes back a row that an {@link #UPDATE_AFTER} will replace, though not always at once. */
    UPDATE_BEFORE("-U"),
    UPDATE_AFTER("+U"),
    DELETE("-D");

    private final String symbol;

    RowKind(String symbol) {
        this.symbol = symbol;
    }

    /** Whether the row leaves the table. */
    public boolean isRetraction() {
        return this == UPDATE_BEFORE || this == DELETE;
    }

    /** {@code +I}, {@code -U}, {@code +U} or {@code -D}. */
    @Override
    public String toString() {
        return symbol;
    }
}
