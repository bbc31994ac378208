package dev.millrace.spi;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks a generated class, so that the processor can find it from other modules. Not for use by hand. */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface ProcessedFrom {
    /** Rises with each release whose generated code calls something new. The processor compares it with its own. */
    int RUNTIME_LEVEL = 1;

    /** The canonical name of the annotated class. */
    String value();
}
