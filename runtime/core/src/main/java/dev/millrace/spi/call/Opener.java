package dev.millrace.spi.call;

import dev.millrace.spi.OperatorContext;
import java.io.Serializable;

/** Creates and opens the functions behind a call, once for each operator that runs it. */
@FunctionalInterface
public interface Opener<F> extends Serializable {
    F open(OperatorContext context);
}
