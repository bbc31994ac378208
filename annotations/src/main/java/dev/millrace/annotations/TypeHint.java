package dev.millrace.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Refines the SQL type that is inferred for a field, a parameter, a result or a type argument. */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({
    ElementType.FIELD,
    ElementType.METHOD,
    ElementType.PARAMETER,
    ElementType.RECORD_COMPONENT,
    ElementType.TYPE_USE
})
public @interface TypeHint {
    /** A type string, such as {@code DECIMAL(10, 2)} or {@code ARRAY<TIMESTAMP(3) NOT NULL>}. */
    String value();
}
