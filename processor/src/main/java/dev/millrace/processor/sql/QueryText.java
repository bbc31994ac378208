package dev.millrace.processor.sql;

import dev.millrace.processor.diagnostics.Finding;
import dev.millrace.processor.diagnostics.Problem;
import dev.millrace.processor.diagnostics.Rejection;
import dev.millrace.processor.diagnostics.Trail;
import java.util.List;
import org.apache.calcite.sql.parser.SqlParserPos;

/** The text of a query, which shows the user where in it a problem is. */
record QueryText(String sql, Trail trail) {
    private static final int CONTEXT = 60;

    /** A rejection that quotes the line at a position, with a caret under the place. */
    Rejection reject(SqlParserPos position, Problem problem, Object... arguments) {
        List<String> lines = sql.lines().toList();
        int number = position.getLineNum();
        if (number < 1 || number > lines.size()) {
            return trail.reject(problem, arguments);
        }
        String line = lines.get(number - 1).replace('\t', ' ');
        int column = Math.max(0, Math.min(position.getColumnNum() - 1, line.length()));
        int from = Math.max(0, column - CONTEXT);
        String excerpt = line.substring(from, Math.min(line.length(), column + CONTEXT));
        String place = "\nAt line " + number + ", column " + (column + 1) + " of the query:\n  " + excerpt + "\n  "
                + " ".repeat(column - from) + "^";
        return new Finding(problem, trail, problem.describe(arguments) + place).reject();
    }
}
