package dev.millrace.processor.sql;

import dev.millrace.processor.diagnostics.Problem;
import java.util.EnumSet;
import java.util.List;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlBasicTypeNameSpec;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlIntervalLiteral;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorImpl;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.jspecify.annotations.Nullable;

/** Calcite's validator, kept from converting any value. */
final class Validator extends SqlValidatorImpl {
    private final QueryText text;

    Validator(Operators operators, CalciteCatalogReader catalog, CalciteTypes types, QueryText text) {
        super(
                operators,
                catalog,
                types,
                SqlValidator.Config.DEFAULT
                        .withIdentifierExpansion(true)
                        .withCallRewrite(false)
                        .withTypeCoercionEnabled(false));
        this.text = text;
    }

    /** Calcite keeps an interval as milliseconds, and would drop the rest. */
    @Override
    public void validateLiteral(SqlLiteral literal) {
        super.validateLiteral(literal);
        if (literal instanceof SqlIntervalLiteral interval
                && interval.getValueAs(SqlIntervalLiteral.IntervalValue.class)
                        .getIntervalLiteral()
                        .matches(".*\\.\\d{3}0*[1-9].*")) {
            throw text.reject(
                    literal.getParserPosition(),
                    Problem.UNSUPPORTED,
                    "An interval with less than a millisecond",
                    " Pass a Duration as a :parameter.");
        }
    }

    /** Without coercion Calcite refuses a bare NULL, which the translation has no trouble in typing. */
    @Override
    protected void inferUnknownTypes(RelDataType inferred, SqlValidatorScope scope, SqlNode node) {
        if (SqlUtil.isNullLiteral(node, false) && inferred.equals(getUnknownType())) {
            setValidatedNodeType(node, typeFactory.createSqlType(SqlTypeName.NULL));
        } else {
            super.inferUnknownTypes(inferred, scope, node);
        }
    }

    /** Spells out IN over a list, as Calcite would cast each item to the type on the left. */
    @Override
    protected @Nullable SqlNode performUnconditionalRewrites(@Nullable SqlNode written, boolean underFrom) {
        SqlNode node = super.performUnconditionalRewrites(written, underFrom);
        if (node instanceof SqlDataTypeSpec spec && spec.getTypeNameSpec() instanceof SqlBasicTypeNameSpec type) {
            checkPrecision(type);
        }
        if (node instanceof SqlCall call
                && call.isA(EnumSet.of(SqlKind.IN, SqlKind.NOT_IN))
                && call.operand(1) instanceof SqlNodeList items) {
            SqlNode any = equalsAny(call.operand(0), items.getList(), call.getParserPosition());
            return call.getKind() == SqlKind.IN
                    ? any
                    : SqlStdOperatorTable.NOT.createCall(call.getParserPosition(), any);
        }
        return node;
    }

    /** Calcite would lower it to the limit. */
    private void checkPrecision(SqlBasicTypeNameSpec type) {
        SqlTypeName name = SqlTypeName.get(type.getTypeName().getSimple());
        int limit = name == null || !name.allowsPrec()
                ? Integer.MAX_VALUE
                : typeFactory.getTypeSystem().getMaxPrecision(name);
        if (type.getPrecision() > limit) {
            throw text.reject(
                    type.getParserPos(),
                    Problem.INVALID_QUERY,
                    "The precision of " + name + " is at most " + limit + ".");
        }
    }

    /** A balanced tree, so that a long list does not overflow the stack. */
    private static SqlNode equalsAny(SqlNode value, List<SqlNode> items, SqlParserPos position) {
        int half = items.size() / 2;
        return half == 0
                ? SqlStdOperatorTable.EQUALS.createCall(position, SqlNode.clone(value), items.get(0))
                : SqlStdOperatorTable.OR.createCall(
                        position,
                        equalsAny(value, items.subList(0, half), position),
                        equalsAny(value, items.subList(half, items.size()), position));
    }
}
