package dev.millrace.processor.sql;

import dev.millrace.processor.model.ValueType;
import dev.millrace.types.DataTypes;
import dev.millrace.types.LogicalType;
import dev.millrace.types.LogicalType.Kind;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.calcite.avatica.util.TimeUnit;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeSystemImpl;
import org.apache.calcite.rel.type.StructKind;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeFactoryImpl;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/** Calcite's view of types. It is told that every column is nullable, so that it decides nothing by nullability. */
final class CalciteTypes extends SqlTypeFactoryImpl {
    private static final Map<Kind, SqlTypeName> NAMES = new EnumMap<>(Map.ofEntries(
            Map.entry(Kind.NULL, SqlTypeName.NULL),
            Map.entry(Kind.BOOLEAN, SqlTypeName.BOOLEAN),
            Map.entry(Kind.TINYINT, SqlTypeName.TINYINT),
            Map.entry(Kind.SMALLINT, SqlTypeName.SMALLINT),
            Map.entry(Kind.INT, SqlTypeName.INTEGER),
            Map.entry(Kind.BIGINT, SqlTypeName.BIGINT),
            Map.entry(Kind.FLOAT, SqlTypeName.FLOAT),
            Map.entry(Kind.DOUBLE, SqlTypeName.DOUBLE),
            Map.entry(Kind.DECIMAL, SqlTypeName.DECIMAL),
            Map.entry(Kind.CHAR, SqlTypeName.CHAR),
            Map.entry(Kind.VARCHAR, SqlTypeName.VARCHAR),
            Map.entry(Kind.BINARY, SqlTypeName.BINARY),
            Map.entry(Kind.VARBINARY, SqlTypeName.VARBINARY),
            Map.entry(Kind.DATE, SqlTypeName.DATE),
            Map.entry(Kind.TIME, SqlTypeName.TIME),
            Map.entry(Kind.TIMESTAMP, SqlTypeName.TIMESTAMP),
            Map.entry(Kind.TIMESTAMP_LTZ, SqlTypeName.TIMESTAMP_WITH_LOCAL_TIME_ZONE),
            Map.entry(Kind.TIMESTAMP_TZ, SqlTypeName.TIMESTAMP_TZ),
            Map.entry(Kind.RECURSIVE, SqlTypeName.ANY)));

    CalciteTypes() {
        super(new Limits());
    }

    @Override
    public Charset getDefaultCharset() {
        return StandardCharsets.UTF_16LE;
    }

    /** The columns of a table of these rows. */
    RelDataType columnsOf(ValueType rows) {
        return struct(
                Columns.haveFields(rows)
                        ? rows.logical().fields()
                        : List.of(new LogicalType.Field(Columns.ONLY, rows.logical())),
                StructKind.FULLY_QUALIFIED);
    }

    RelDataType of(LogicalType type) {
        List<LogicalType> children = type.children();
        RelDataType converted = switch (type.kind()) {
            case ROW -> struct(type.fields(), StructKind.PEEK_FIELDS_NO_EXPAND);
            case ARRAY, LIST_VIEW -> createArrayType(of(children.get(0)), -1);
            case MULTISET -> createMultisetType(of(children.get(0)), -1);
            case MAP, MAP_VIEW -> createMapType(of(children.get(0)), of(children.get(1)));
            case INTERVAL_YEAR_MONTH ->
                createSqlIntervalType(new SqlIntervalQualifier(TimeUnit.YEAR, TimeUnit.MONTH, SqlParserPos.ZERO));
            case INTERVAL_DAY_TIME ->
                createSqlIntervalType(new SqlIntervalQualifier(TimeUnit.DAY, TimeUnit.SECOND, SqlParserPos.ZERO));
            case DECIMAL -> createSqlType(SqlTypeName.DECIMAL, type.precision(), type.scale());
            case CHAR, VARCHAR, BINARY, VARBINARY, TIME, TIMESTAMP, TIMESTAMP_LTZ, TIMESTAMP_TZ ->
                createSqlType(nameOf(type), type.precision());
            default -> createSqlType(nameOf(type));
        };
        return createTypeWithNullability(converted, true);
    }

    private static SqlTypeName nameOf(LogicalType type) {
        return Objects.requireNonNull(NAMES.get(type.kind()));
    }

    private RelDataType struct(List<LogicalType.Field> fields, StructKind kind) {
        return createStructType(
                kind,
                fields.stream().map(field -> of(field.type())).toList(),
                fields.stream().map(LogicalType.Field::name).toList());
    }

    /**
     * The nearest logical type, which is nullable.
     *
     * @throws IllegalArgumentException if there is none
     */
    static LogicalType logical(RelDataType type) {
        SqlTypeName name = type.getSqlTypeName();
        int length = type.getPrecision() < 1 ? LogicalType.MAX_LENGTH : type.getPrecision();
        return switch (name) {
            case ROW ->
                LogicalType.row(type.getFieldList().stream()
                        .map(field -> new LogicalType.Field(field.getName(), logical(field.getType())))
                        .toList());
            case ARRAY, MULTISET -> container(Kind.valueOf(name.name()), type.getComponentType());
            case MAP -> container(Kind.MAP, type.getKeyType(), type.getValueType());
            case ANY -> LogicalType.recursive("?");
            case NULL, UNKNOWN -> LogicalType.parse("NULL");
            case REAL -> LogicalType.parse("FLOAT");
            case DECIMAL ->
                DataTypes.DECIMAL(type.getPrecision(), type.getScale()).logicalType();
            case CHAR, VARCHAR, BINARY, VARBINARY ->
                LogicalType.parse(
                        (length == LogicalType.MAX_LENGTH && !name.name().startsWith("VAR") ? "VAR" : "") + name + "("
                                + length + ")");
            case TIME, TIMESTAMP -> LogicalType.parse(name + "(" + type.getPrecision() + ")");
            case TIMESTAMP_WITH_LOCAL_TIME_ZONE -> LogicalType.parse("TIMESTAMP_LTZ(" + type.getPrecision() + ")");
            case TIMESTAMP_TZ -> LogicalType.parse("TIMESTAMP(" + type.getPrecision() + ") WITH TIME ZONE");
            default ->
                LogicalType.parse(
                        SqlTypeName.YEAR_INTERVAL_TYPES.contains(name)
                                ? "INTERVAL YEAR(4) TO MONTH"
                                : SqlTypeName.DAY_INTERVAL_TYPES.contains(name) ? "INTERVAL SECOND(9)" : name.name());
        };
    }

    private static LogicalType container(Kind kind, @Nullable RelDataType... children) {
        return LogicalType.container(
                kind,
                Stream.of(children)
                        .map(child -> logical(Objects.requireNonNull(child)))
                        .toList());
    }

    /** The limits of {@link LogicalType}, which are wider than Calcite's. */
    private static final class Limits extends RelDataTypeSystemImpl {
        @Override
        public int getMaxPrecision(SqlTypeName name) {
            return switch (name) {
                case DECIMAL -> LogicalType.MAX_DIGITS;
                case CHAR, VARCHAR, BINARY, VARBINARY -> LogicalType.MAX_LENGTH;
                case TIME, TIMESTAMP, TIMESTAMP_WITH_LOCAL_TIME_ZONE, TIMESTAMP_TZ -> 9;
                default -> super.getMaxPrecision(name);
            };
        }

        @Override
        public int getMaxScale(SqlTypeName name) {
            return name == SqlTypeName.DECIMAL ? LogicalType.MAX_DIGITS : super.getMaxScale(name);
        }

        @Override
        public int getDefaultPrecision(SqlTypeName name) {
            return switch (name) {
                case DECIMAL -> 10;
                case TIMESTAMP, TIMESTAMP_WITH_LOCAL_TIME_ZONE, TIMESTAMP_TZ -> 6;
                default -> super.getDefaultPrecision(name);
            };
        }

        @Override
        public boolean shouldConvertRaggedUnionTypesToVarying() {
            return true;
        }
    }
}
