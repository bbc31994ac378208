package dev.millrace.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.concurrent.TimeUnit;

/** Marks the field that says when a row happened. Sources give each row that time, and derive watermarks from it. */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.FIELD)
public @interface EventTime {
    /** How far a row may lag behind the latest one before it, such as {@code "4s"}. */
    String maxDelay() default "0s";

    /** What a {@code long} or an {@code int} counts since the epoch. Other types take none. */
    TimeUnit[] unit() default {};
}
