package dev.millrace.spi.codec;

import java.io.Serializable;

/** A function that can be shipped with the codec that holds it. */
@FunctionalInterface
public interface Mapping<A, B> extends Serializable {
    B apply(A value);
}
