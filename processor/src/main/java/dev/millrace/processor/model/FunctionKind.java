package dev.millrace.processor.model;

import dev.millrace.annotations.AggregateFunction;
import dev.millrace.annotations.ScalarFunction;
import dev.millrace.annotations.TableAggregateFunction;
import dev.millrace.annotations.TableFunction;
import java.lang.annotation.Annotation;

/** The kinds of function, each with its annotation and the method that takes its arguments. */
public enum FunctionKind {
    SCALAR(ScalarFunction.class, "eval"),
    TABLE(TableFunction.class, "eval"),
    AGGREGATE(AggregateFunction.class, "accumulate"),
    TABLE_AGGREGATE(TableAggregateFunction.class, "accumulate");

    private final Class<? extends Annotation> annotation;
    private final String method;

    FunctionKind(Class<? extends Annotation> annotation, String method) {
        this.annotation = annotation;
        this.method = method;
    }

    public Class<? extends Annotation> annotation() {
        return annotation;
    }

    public String method() {
        return method;
    }

    public boolean accumulates() {
        return this == AGGREGATE || this == TABLE_AGGREGATE;
    }
}
