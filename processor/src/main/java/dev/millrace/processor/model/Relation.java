package dev.millrace.processor.model;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A planned query: steps that each map onto one call of the fluent API. */
public sealed interface Relation {
    ValueType rowType();

    /** Whether rows can be retracted. */
    boolean updates();

    /** A parameter of the query. */
    record Scan(Query.Parameter table) implements Relation {
        @Override
        public ValueType rowType() {
            return table.type();
        }

        @Override
        public boolean updates() {
            return table.role() == Query.Role.TABLE;
        }
    }

    /** All the work between two stateful steps, fused: {@code steps} run for each row, and lead to its results. */
    record Calc(Relation input, Expr.Variable row, List<Step> steps, Expr result, ValueType rowType)
            implements Relation {

        @Override
        public boolean updates() {
            return input.updates();
        }
    }

    /**
     * Folds rows into an accumulator. It gives {@code Keyed} results, or without a key the bare result.
     *
     * @param initial the first value of each field of the accumulator
     * @param retract empty unless the input updates
     */
    record Aggregate(
            String name,
            Relation input,
            Expr.Variable row,
            @Nullable Expr key,
            Expr.Variable accumulator,
            List<Expr> initial,
            List<Update> accumulate,
            List<Update> retract,
            Expr result,
            ValueType rowType)
            implements Relation {
        @Override
        public boolean updates() {
            return true;
        }
    }

    /** Calls a vectorized function with the fields of each row from {@code firstArgument} on, and gives the row {@code Keyed} with its result. */
    record Batch(Relation input, FunctionModel function, Signature signature, int firstArgument, ValueType rowType)
            implements Relation {
        @Override
        public boolean updates() {
            return input.updates();
        }
    }

    /** A step of a {@link Calc}. */
    sealed interface Step {}

    /** Computes a value once, for later steps to share. */
    record Bind(Expr.Variable variable, Expr value) implements Step {}

    /** Drops the row unless the condition is true. */
    record Keep(Expr condition) implements Step {}

    /** Runs the later steps for each row of a table function, or if it is {@code outer} and has none, for NULL. */
    record Explode(Expr.Variable variable, Expr.Invoke call, int collectorAt, boolean outer) implements Step {}

    /** A change to an accumulator. */
    sealed interface Update {}

    /** Calls {@code accumulate} or {@code retract}. */
    record Perform(Expr.Invoke call) implements Update {}

    /** Unless the {@code argument} is NULL, sets each named field in turn. */
    record Assign(
            Expr.@Nullable Variable argument, @Nullable Expr value, Map<String, Expr> fields) implements Update {}
}
