package dev.millrace.processor.sql;

import dev.millrace.processor.model.Expr;
import dev.millrace.processor.model.Relation;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * One aggregate call: the fields that it keeps in the accumulator, and what it does with them.
 *
 * @param update adds a row if it is given true, and otherwise takes one out
 */
record Fold(List<Slot> slots, BiFunction<State, Boolean, Relation.Update> update, Function<State, Expr> result) {
    /** A field of the accumulator, which has the type of its first value. */
    record Slot(String name, Expr initial) {}

    /** The accumulator, whose class exists only once all the calls have named their fields. */
    interface State {
        Expr read(Slot slot);
    }
}
