package dev.millrace.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a class that folds a group of rows into one value.
 *
 * <p>It needs {@code void accumulate(A, arguments)} and {@code R getValue(A)}. It may have {@code A
 * createAccumulator()}, {@code void retract(A, arguments)} and {@code void merge(A, Iterable<A>)}.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface AggregateFunction {
    /** The name in SQL. By default it is the name of the class, with its first letter in lower case. */
    String value() default "";
}
