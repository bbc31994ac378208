package dev.millrace.processor.sql;

import dev.millrace.processor.diagnostics.NearMiss;
import dev.millrace.processor.diagnostics.Problem;
import dev.millrace.processor.diagnostics.Rejection;
import dev.millrace.processor.diagnostics.Trail;
import dev.millrace.processor.model.Expr;
import dev.millrace.processor.model.Relation;
import dev.millrace.processor.model.ValueType;
import dev.millrace.types.Row;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Binds the columns that a query selects to the rows that its method returns, by name and never by position. */
final class ResultBinding {
    private final Trail trail;
    private final @Nullable ValueType declared;
    private final List<String> names;
    private final List<Expr> columns;

    ResultBinding(Translation translation, List<String> names, List<Expr> columns) {
        this.trail = translation.text.trail();
        this.declared = translation.query.result();
        this.names = Columns.distinct(names);
        this.columns = columns;
    }

    Relation finish(Stage stage) {
        ValueType type = declared;
        if (type == null) {
            if (names.stream().anyMatch(String::isBlank)) {
                throw trail.reject(Problem.INVALID_QUERY, "The name of a column cannot be blank.");
            }
            ValueType row =
                    Columns.rowOf(names, columns.stream().map(Expr::type).toList());
            return stage.giving(new Expr.Construct(columns, row), row.withNullable(true));
        }
        boolean isWhole = columns.size() == 1
                && !type.javaType().is(Row.class)
                && columns.get(0).type().javaType().equals(type.javaType());
        if (isWhole || !Columns.haveFields(type)) {
            if (columns.size() != 1) {
                throw trail.reject(
                        Problem.RESULT_COLUMNS,
                        names,
                        type.javaType(),
                        "no fields",
                        "Select one column, or return a record or Row.");
            }
            return stage.giving(fitted(0, type, type.javaType().toString()), type);
        }
        List<String> fields = type.fieldNames();
        List<Integer> positions =
                fields.stream().map(field -> positionOf(field, fields)).toList();
        checkAllBound(type, fields, positions);
        List<ValueType> parts = type.shape().parts();
        List<Expr> values = Rejection.readAll(
                IntStream.range(0, fields.size()).boxed().toList(),
                i -> fitted(positions.get(i), parts.get(i), type.javaType() + "." + fields.get(i)));
        return stage.giving(new Expr.Construct(values, type.withNullable(false)), type);
    }

    /** The column of exactly this name, or else one that differs in case and is no other field's. */
    private int positionOf(String field, List<String> fields) {
        int exact = names.indexOf(field);
        return exact >= 0
                ? exact
                : IntStream.range(0, names.size())
                        .filter(i -> names.get(i).equalsIgnoreCase(field) && !fields.contains(names.get(i)))
                        .findFirst()
                        .orElse(-1);
    }

    private void checkAllBound(ValueType type, List<String> fields, List<Integer> positions) {
        List<String> extra = IntStream.range(0, names.size())
                .filter(i -> !positions.contains(i))
                .mapToObj(names::get)
                .toList();
        int missing = IntStream.range(0, fields.size())
                .filter(i -> positions.get(i) < 0 || positions.indexOf(positions.get(i)) < i)
                .findFirst()
                .orElse(-1);
        if (missing < 0 && extra.isEmpty()) {
            return;
        }
        String fix = missing < 0
                ? "Add a field for '" + extra.get(0) + "', or do not select it."
                : "Name a column '" + fields.get(missing) + "' with AS."
                        + NearMiss.among(extra, fields.get(missing))
                                .map(name -> " Is '" + name + "' misspelt?")
                                .orElse("");
        throw trail.reject(Problem.RESULT_COLUMNS, names, type.javaType(), "the fields " + fields, fix);
    }

    private Expr fitted(int position, ValueType target, String what) {
        Expr column = columns.get(position);
        Expr value = Conversions.convert(column, target)
                .orElseThrow(() -> trail.reject(
                        Problem.RESULT_TYPE,
                        names.get(position),
                        column.type().withNullable(true),
                        what + " (" + target.javaType() + ")"));
        if (value.type().isNullable() && !target.isNullable()) {
            throw trail.reject(Problem.RESULT_NULLABLE, names.get(position), what);
        }
        return value;
    }
}
