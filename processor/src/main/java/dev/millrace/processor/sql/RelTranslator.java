package dev.millrace.processor.sql;

import dev.millrace.processor.diagnostics.Problem;
import dev.millrace.processor.diagnostics.Rejection;
import dev.millrace.processor.model.Expr;
import dev.millrace.processor.model.FunctionKind;
import dev.millrace.processor.model.Query;
import dev.millrace.processor.model.Relation;
import dev.millrace.processor.model.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableFunctionScan;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/** Turns Calcite's relational algebra into a plan, fusing all the work between two stateful steps into one. */
final class RelTranslator {
    private final Translation translation;

    RelTranslator(Translation translation) {
        this.translation = translation;
    }

    Stage translate(RelNode node) {
        if (node instanceof TableScan scan) {
            return scan(scan.getTable().getQualifiedName().get(0));
        } else if (node instanceof Project project) {
            return project(translate(project.getInput()), project);
        } else if (node instanceof Filter filter) {
            return filter(translate(filter.getInput()), 0, filter.getCondition());
        } else if (node instanceof Aggregate aggregate) {
            return new AggregateTranslator(translation, aggregate).translate(translate(aggregate.getInput()));
        } else if (node instanceof Correlate lateral) {
            return lateral(translate(lateral.getLeft()), lateral.getRight(), lateral.getJoinType(), null);
        } else if (node instanceof Join join) {
            return lateral(translate(join.getLeft()), join.getRight(), join.getJoinType(), join.getCondition());
        }
        throw unsupported(
                node instanceof Sort
                        ? "ORDER BY or LIMIT"
                        : node instanceof Values || node instanceof TableFunctionScan
                                ? "A query that reads no table"
                                : node.getRelTypeName().replace("Logical", "").toUpperCase(Locale.ROOT));
    }

    private Stage scan(String name) {
        Query.Parameter table = translation.query.tables().stream()
                .filter(each -> each.name().equals(name))
                .findFirst()
                .orElseThrow();
        ValueType rows = table.type();
        Expr.Variable row =
                translation.variable("row", Columns.haveFields(rows) ? rows.withNullable(false) : rows.boxed());
        return new Stage(new Relation.Scan(translation.use(table)), row, List.of(), Columns.of(row));
    }

    private Stage project(Stage input, Project project) {
        Batches batches = new Batches(translation, input, 0, project.getProjects());
        List<Relation.Step> steps = new ArrayList<>();
        List<Expr> columns = new ArrayList<>();
        for (RexNode node : project.getProjects()) {
            Expr value = batches.translator().translate(node);
            if (Exprs.isPath(value, Expr.Variable.class::isInstance)) {
                columns.add(value);
            } else {
                Expr.Variable variable = translation.variable(
                        project.getRowType().getFieldNames().get(columns.size()), value.type());
                steps.add(new Relation.Bind(variable, value));
                columns.add(variable);
            }
        }
        return batches.stage().then(steps, columns);
    }

    /** Tests the parts of an AND in turn. A column that one shows not to be NULL is NOT NULL from there on. */
    private Stage filter(Stage input, int offset, RexNode node) {
        if (node instanceof RexCall all && all.isA(SqlKind.AND)) {
            Stage stage = input;
            for (RexNode part : all.getOperands()) {
                stage = filter(stage, offset, part);
            }
            return stage;
        }
        Batches batches = new Batches(translation, input, offset, List.of(node));
        Expr condition = batches.translator().condition(node);
        List<Expr> present = presentIfTrue(condition).toList();
        return batches.stage()
                .then(
                        List.of(new Relation.Keep(condition)),
                        batches.stage().columns().stream()
                                .limit(input.columns().size())
                                .map(column -> present.contains(column) ? Exprs.present(column) : column)
                                .toList());
    }

    private static Stream<Expr> presentIfTrue(Expr condition) {
        if (condition instanceof Expr.Junction all && all.isAnd()) {
            return all.operands().stream().flatMap(RelTranslator::presentIfTrue);
        }
        return presentIfPresent(
                condition instanceof Expr.Operator not
                                && not.symbol().equals("!")
                                && not.operands().get(0) instanceof Expr.IsNull test
                        ? test.operand()
                        : condition);
    }

    private static Stream<Expr> presentIfPresent(Expr value) {
        List<Expr> operands = value.operands();
        return Stream.concat(
                Stream.of(value),
                IntStream.range(0, operands.size())
                        .filter(value::isStrictIn)
                        .mapToObj(operands::get)
                        .flatMap(RelTranslator::presentIfPresent));
    }

    /** A join with a table function. Calcite puts its condition on the join, or in a filter on the function. */
    private Stage lateral(Stage left, RelNode right, JoinRelType type, @Nullable RexNode onJoin) {
        RexNode onFunction = right instanceof Filter filter ? filter.getCondition() : null;
        if (!((onFunction == null ? right : right.getInput(0)) instanceof TableFunctionScan scan
                && scan.getCall() instanceof RexCall call
                && call.getOperator() instanceof Operators.OfUser user
                && user.function().kind() == FunctionKind.TABLE)) {
            throw unsupported("A join with anything but a table function");
        }
        boolean outer = type == JoinRelType.LEFT;
        boolean hasCondition =
                Stream.of(onFunction, onJoin).anyMatch(condition -> condition != null && !condition.isAlwaysTrue());
        if (outer ? hasCondition : type != JoinRelType.INNER) {
            throw unsupported("An outer join with a table function, other than LEFT JOIN ... ON TRUE,");
        }
        Batches batches = new Batches(translation, left, 0, call.getOperands());
        Overloads overloads = new Overloads(user.function(), translation.text, call.getParserPosition());
        Overloads.Match match = overloads.choose(
                call.getOperands().stream().map(batches.translator()::translate).toList());
        ValueType rows = match.signature().result().boxed();
        Expr.Variable row = translation.variable(
                "result", rows.withNullable(outer || (rows.isNullable() && !Columns.haveFields(rows))));
        List<Expr> added = Columns.of(row);
        if (added.size() != scan.getRowType().getFieldCount()) {
            throw translation.text.reject(
                    call.getParserPosition(),
                    Problem.UNSUPPORTED,
                    "Choosing among overloads that take the same SQL types and give different columns",
                    "");
        }
        Stage joined = batches.stage()
                .then(
                        List.of(new Relation.Explode(
                                row,
                                overloads.invoke("eval", match, List.of()),
                                match.signature().collectorAt(),
                                outer)),
                        Stream.concat(
                                        batches.stage().columns().stream()
                                                .limit(left.columns().size()),
                                        added.stream())
                                .toList());
        if (hasCondition && onFunction != null) {
            joined = filter(joined, left.columns().size(), onFunction);
        }
        return hasCondition && onJoin != null ? filter(joined, 0, onJoin) : joined;
    }

    private Rejection unsupported(String what) {
        return translation.text.trail().reject(Problem.UNSUPPORTED, what, "");
    }
}
