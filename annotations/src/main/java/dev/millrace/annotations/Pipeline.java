package dev.millrace.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks an interface {@code X} of {@link Sql} methods. The generated {@code X_.of(...)} returns its implementation. */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Pipeline {
    /** The functions that the queries may call. One hides a built-in function of the same name. */
    Class<?>[] functions() default {};
}
