package dev.millrace.spi.call;

import java.io.Serializable;

/** Calls the constructor of a function with the arguments that it was given. */
@FunctionalInterface
public interface Instantiator<F> extends Serializable {
    F create() throws Throwable;
}
