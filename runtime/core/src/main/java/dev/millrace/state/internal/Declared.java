package dev.millrace.state.internal;

import dev.millrace.InvalidValueException;
import dev.millrace.spi.KeyedContext;
import dev.millrace.spi.call.Ttl;
import dev.millrace.types.DataType;
import org.jspecify.annotations.Nullable;

/** A state of a process function, before its kind is known. */
public record Declared(KeyedContext<?> context, CallScope call, String name, Ttl ttl) {
    void requireCall() {
        call.require("State");
    }

    /** Fits a value to its type and copies it, and names this state if it does not fit. */
    <T> T admit(DataType<T> type, @Nullable T value) {
        try {
            return type.admit(value);
        } catch (InvalidValueException e) {
            throw e.within(name);
        }
    }
}
