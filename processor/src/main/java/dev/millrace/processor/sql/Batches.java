package dev.millrace.processor.sql;

import dev.millrace.processor.model.Expr;
import dev.millrace.processor.model.FunctionModel;
import dev.millrace.processor.model.Relation;
import dev.millrace.processor.model.ValueType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexNode;

/**
 * Lifts the calls to vectorized functions out of some expressions. Each becomes a step of its own, whose result is a
 * further column of the stage.
 */
final class Batches {
    private final Translation translation;
    private final int offset;
    private final Map<CallSite, Integer> lifted = new HashMap<>();
    private Stage stage;

    /** Lifts the calls in expressions whose references to their input count from the column at {@code offset}. */
    Batches(Translation translation, Stage stage, int offset, List<RexNode> expressions) {
        this.translation = translation;
        this.stage = stage;
        this.offset = offset;
        expressions.forEach(this::lift);
    }

    /** The stage after the calls. Its first columns stand for those of the stage before. */
    Stage stage() {
        return stage;
    }

    RexTranslator translator() {
        Map<CallSite, Expr> computed = new HashMap<>();
        lifted.forEach((call, column) -> computed.put(call, stage.columns().get(column)));
        return new RexTranslator(translation, stage.columns(), offset, computed);
    }

    private void lift(RexNode node) {
        if (node instanceof RexFieldAccess access) {
            lift(access.getReferenceExpr());
        } else if (node instanceof RexCall call && !lifted.containsKey(CallSite.of(call))) {
            call.getOperands().forEach(this::lift);
            if (call.getOperator() instanceof Operators.OfUser user
                    && user.function().isVectorized()) {
                lift(call, user.function());
            }
        }
    }

    private void lift(RexCall call, FunctionModel function) {
        Overloads overloads = new Overloads(function, translation.text, call.getParserPosition());
        Overloads.Match match = overloads.choose(
                call.getOperands().stream().map(translator()::translate).toList());
        int carried = stage.columns().size();
        List<Expr> values = Stream.concat(stage.columns().stream(), match.arguments().stream())
                .toList();
        Expr bundle = translation.bundle("Batch", Collections.nCopies(values.size(), "column"), values);
        ValueType rowType = Columns.keyed(
                bundle.type(), overloads.invoke("eval", match, List.of()).type());
        Relation relation =
                new Relation.Batch(stage.giving(bundle, bundle.type()), function, match.signature(), carried, rowType);

        Expr.Variable row = translation.variable("row", rowType);
        List<Expr> parts = Columns.fields(row);
        List<Expr> columns = new ArrayList<>(Columns.fields(parts.get(0)).subList(0, carried));
        columns.add(parts.get(1));
        lifted.put(CallSite.of(call), carried);
        stage = new Stage(relation, row, List.of(), columns);
    }
}
