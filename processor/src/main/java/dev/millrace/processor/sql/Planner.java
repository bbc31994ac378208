package dev.millrace.processor.sql;

import dev.millrace.processor.diagnostics.Finding;
import dev.millrace.processor.diagnostics.Problem;
import dev.millrace.processor.diagnostics.Trail;
import dev.millrace.processor.model.Expr;
import dev.millrace.processor.model.FunctionModel;
import dev.millrace.processor.model.Origin;
import dev.millrace.processor.model.Query;
import dev.millrace.processor.model.Relation;
import java.util.List;
import java.util.function.Consumer;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.sql.SqlNode;

/** Plans one query. Calcite is loaded when this class first is. */
public final class Planner {
    private Planner() {}

    /** The plan of a query, whose last step gives the rows that its method returns. */
    public static Relation plan(
            Query query, List<FunctionModel> functions, Origin pipeline, Trail trail, Consumer<Finding> warnings) {
        QueryText text = new QueryText(query.sql(), trail);
        Vocabulary vocabulary = new Vocabulary(query, functions);
        try {
            SqlNode parsed = new Parser(text, vocabulary).parse();
            RelRoot root = new Validation(query, functions, vocabulary, text).toRelation(parsed);
            Translation translation = new Translation(query, pipeline, text);
            Stage stage = new RelTranslator(translation).translate(root.rel);
            List<Expr> columns =
                    root.fields.leftList().stream().map(stage.columns()::get).toList();
            Relation plan = new ResultBinding(translation, root.fields.rightList(), columns).finish(stage);
            if (plan.updates() && !query.returnsTable()) {
                throw trail.reject(Problem.QUERY_UPDATES, whyUpdates(plan));
            }
            translation
                    .unusedParameters()
                    .forEach(parameter -> warnings.accept(trail.find(Problem.UNUSED_PARAMETER, parameter.name())));
            return plan;
        } catch (StackOverflowError e) {
            throw trail.reject(Problem.TOO_LARGE, "The query chains too many operators");
        }
    }

    static String whyUpdates(Relation relation) {
        if (relation instanceof Relation.Calc calc) {
            return whyUpdates(calc.input());
        } else if (relation instanceof Relation.Batch batch) {
            return whyUpdates(batch.input());
        }
        return relation instanceof Relation.Scan scan ? "'" + scan.table().name() + "' is a Table" : "it aggregates";
    }
}
