package dev.millrace.spi.codec;

import java.io.Serializable;

/** A value that does not exist yet when the codec that needs it is built. */
@FunctionalInterface
public interface Deferred<T> extends Serializable {
    T get();
}
