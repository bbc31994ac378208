package dev.millrace.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a class that folds a group of rows into any number of rows.
 *
 * <p>It has the methods of an {@link AggregateFunction}, with {@code void emitValue(A, Collector<R>)} or {@code void
 * emitUpdateWithRetract(A, RetractableCollector<R>)} in place of {@code getValue}.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface TableAggregateFunction {
    /** The name in SQL. By default it is the name of the class, with its first letter in lower case. */
    String value() default "";
}
