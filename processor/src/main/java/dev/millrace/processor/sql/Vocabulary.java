package dev.millrace.processor.sql;

import dev.millrace.processor.model.FunctionModel;
import dev.millrace.processor.model.Query;
import dev.millrace.types.LogicalType;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The names that Java gives to a query: its tables, their columns at any depth, its values and its functions. */
final class Vocabulary {
    final Set<String> tables = new TreeSet<>();
    final Set<String> columns = new TreeSet<>();
    final Set<String> values = new TreeSet<>();
    final Set<String> functions = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

    /** What the query itself declares with AS, once it is parsed. */
    final Set<String> aliases = new HashSet<>();

    private boolean caseMatters;

    Vocabulary(Query query, List<FunctionModel> models) {
        query.values().forEach(value -> values.add(":" + value.name()));
        add(tables, query.tables().stream().map(Query.Parameter::name).toList());
        query.tables().forEach(table -> addColumns(table.type().logical()));
        for (FunctionModel function : models) {
            functions.add(function.name());
            function.signatures()
                    .forEach(signature -> addColumns(signature.result().logical()));
        }
    }

    private void addColumns(LogicalType type) {
        add(columns, type.fields().stream().map(LogicalType.Field::name).toList());
        type.children().forEach(this::addColumns);
    }

    private void add(Set<String> all, List<String> siblings) {
        all.addAll(siblings);
        caseMatters |= siblings.stream()
                        .map(name -> name.toLowerCase(Locale.ROOT))
                        .distinct()
                        .count()
                < siblings.size();
    }

    /** Every table, column and alias, in any letter case. */
    Set<String> names() {
        Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        Stream.of(tables, columns, aliases).forEach(names::addAll);
        return names;
    }

    /** Whether two names in one place differ only in case, so that the query must spell each name exactly. */
    boolean caseMatters() {
        return caseMatters;
    }
}
