package dev.millrace.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Names {@code Converter}s for classes that have no SQL type of their own. They apply to every value that the annotated
 * element holds, at any depth, and the nearest one wins. A class that is itself {@link Structured} starts afresh.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.PACKAGE, ElementType.TYPE, ElementType.FIELD, ElementType.METHOD, ElementType.PARAMETER})
public @interface ConvertWith {
    /** Classes that implement {@code Converter}, each with a constructor without parameters. */
    Class<?>[] value();
}
