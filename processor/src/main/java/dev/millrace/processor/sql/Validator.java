package dev.millrace.processor.sql;

import java.util.EnumSet;
import java.util.List;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.validate.SqlConformanceEnum;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorImpl;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.jspecify.annotations.Nullable;

/** Calcite's validator, kept from converting any value. */
final class Validator extends SqlValidatorImpl {
    Validator(Operators operators, CalciteCatalogReader catalog, CalciteTypes types) {
        super(
                operators,
                catalog,
                types,
                SqlValidator.Config.DEFAULT
                        .withConformance(SqlConformanceEnum.LENIENT)
                        .withIdentifierExpansion(true)
                        .withCallRewrite(false)
                        .withTypeCoercionEnabled(false));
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
