package dev.millrace.processor.sql;

import dev.millrace.processor.model.Expr;
import dev.millrace.processor.model.Relation;
import dev.millrace.processor.model.ValueType;
import java.util.List;
import java.util.stream.Stream;

/** A relation with the row-by-row work after it that has been gathered so far, and the columns which that gives. */
record Stage(Relation input, Expr.Variable row, List<Relation.Step> steps, List<Expr> columns) {
    Stage then(List<Relation.Step> more, List<Expr> columns) {
        return new Stage(
                input, row, Stream.concat(steps.stream(), more.stream()).toList(), columns);
    }

    /** The relation whose rows are the values of an expression. */
    Relation giving(Expr result, ValueType rowType) {
        return steps.isEmpty() && result.equals(row) && rowType.equals(input.rowType())
                ? input
                : new Relation.Calc(input, row, steps, result, rowType);
    }
}
