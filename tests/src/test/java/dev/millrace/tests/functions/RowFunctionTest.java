package dev.millrace.tests.functions;

import static dev.millrace.tests.Results.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.JobException;
import dev.millrace.annotations.Pipeline;
import dev.millrace.annotations.ScalarFunction;
import dev.millrace.annotations.Sql;
import dev.millrace.annotations.Structured;
import dev.millrace.annotations.TableFunction;
import dev.millrace.annotations.TypeHint;
import dev.millrace.function.Collector;
import dev.millrace.pipeline.Column;
import dev.millrace.pipeline.Flow;
import dev.millrace.types.DataType;
import dev.millrace.types.DataTypes;
import dev.millrace.types.Row;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Functions that take and give a {@link Row}, whose fields a hint declares. */
class RowFunctionTest {
    private static final String BOX = "ROW<label STRING, weight DECIMAL(4, 1)>";
    private static final String CRATE = "ROW<size INT NOT NULL, boxes ARRAY<" + BOX + ">>";

    @Structured
    record Parcel(int copies, @TypeHint(BOX) Row box) {}

    @ScalarFunction
    static class Halve {
        @TypeHint(BOX)
        Row eval(@TypeHint(BOX) Row box) {
            return box == null
                    ? null
                    : Row.builder()
                            .set("weight", ((BigDecimal) box.get("weight")).multiply(new BigDecimal("0.5")))
                            .set("label", box.get(0) + "/2")
                            .build();
        }
    }

    @ScalarFunction
    static class Pack {
        @TypeHint(CRATE)
        Row eval(int copies, @TypeHint(BOX + " NOT NULL") Row box) {
            return Row.of(copies, Collections.nCopies(copies, box));
        }
    }

    @TableFunction
    static class Unpack {
        void eval(@TypeHint(CRATE + " NOT NULL") Row crate, Collector<@TypeHint(BOX) Row> out) {
            ((List<?>) crate.get("boxes")).forEach(box -> out.collect((Row) box));
        }
    }

    @TableFunction
    static class Fields {
        @TypeHint("ROW<name STRING, text STRING>")
        void eval(@TypeHint(BOX + " NOT NULL") Row box, Collector<Row> out) {
            box.asMap().forEach((name, value) -> out.collect(Row.of(name, value.toString())));
        }
    }

    @ScalarFunction
    static class Misfit {
        @TypeHint(BOX)
        Row eval(int way) {
            return switch (way) {
                case 0 -> Row.of("a");
                case 1 -> Row.of("a", 1.5);
                case 2 -> Row.of("a", new BigDecimal(1000));
                default -> Row.builder().set("label", "a").set("mass", null).build();
            };
        }
    }

    @Pipeline(functions = {Halve.class, Pack.class, Unpack.class, Fields.class})
    interface Queries {
        @Sql("SELECT halve(box) AS half, halve(halve(box)).weight AS `quarter` FROM parcels")
        Flow<Row> halves(Flow<Parcel> parcels);

        @Sql("SELECT copies, b.label, b.weight FROM parcels, LATERAL TABLE(unpack(pack(copies, box))) AS b")
        Flow<Row> unpacked(Flow<Parcel> parcels);

        @Sql("SELECT copies, name, text FROM parcels LEFT JOIN LATERAL TABLE(fields(box)) ON TRUE")
        Flow<Row> fields(Flow<Parcel> parcels);
    }

    private final Row tea = Row.of("tea", new BigDecimal("2.5"));
    private final Row half = Row.of("tea/2", new BigDecimal("1.3"));
    private final Flow<Parcel> parcels =
            Flow.of(RowFunctionTest_Parcel_.TYPE, List.of(new Parcel(2, tea), new Parcel(1, null)));
    private final Queries queries = RowFunctionTest_Queries_.of();

    @Test
    void aScalarFunctionsRowGetsTheOrderAndTheScaleOfItsHint() {
        Flow<Row> halves = parcels.map(RowFunctionTest_Halve_.of().on(RowFunctionTest_Parcel_.box));

        assertThat(halves.type()).hasToString("ROW<`label` STRING, `weight` DECIMAL(4, 1)>");
        assertThat(halves.toList()).containsExactly(half, null);
    }

    @Test
    void rowsWithinRowsHaveNames() {
        List<Row> crates = parcels.map(
                        RowFunctionTest_Pack_.of().on(RowFunctionTest_Parcel_.copies, RowFunctionTest_Parcel_.box))
                .toList();
        Map<String, Object> box = Map.of("label", "tea", "weight", new BigDecimal("2.5"));

        assertThat(crates.get(0).asMap()).isEqualTo(Map.of("size", 2, "boxes", List.of(box, box)));
        assertThat(crates.get(1)).isNull();
    }

    @Test
    void aTableFunctionIsHintedOnItsMethodOrItsCollector() {
        Flow<Row> fields = parcels.flatMap(RowFunctionTest_Fields_.of().on(RowFunctionTest_Parcel_.box));
        Flow<Row> crates =
                parcels.map(RowFunctionTest_Pack_.of().on(RowFunctionTest_Parcel_.copies, RowFunctionTest_Parcel_.box));
        Flow<Row> boxes =
                crates.flatMap(RowFunctionTest_Unpack_.of().on(Column.of((Row crate) -> crate, crates.type())));

        assertThat(fields.toList())
                .map(Row::asMap)
                .containsExactly(Map.of("name", "label", "text", "tea"), Map.of("name", "weight", "text", "2.5"));
        assertThat(boxes.toList()).containsExactly(tea, tea);
    }

    @Test
    void anArgumentIsMatchedToItsHintByName() {
        DataType<Row> swapped = DataTypes.ROW(
                DataTypes.FIELD("weight", DataTypes.DECIMAL(6, 3)), DataTypes.FIELD("label", DataTypes.STRING()));

        assertThat(Flow.of(swapped, List.of(Row.of(new BigDecimal("2.450"), "tea")))
                        .map(RowFunctionTest_Halve_.of().on(Column.of((Row box) -> box, swapped)))
                        .toList())
                .containsExactly(half);
    }

    @Test
    void sqlPassesRowsBetweenScalarFunctionsAndReadsTheirFields() {
        assertThat(queries.halves(parcels).toList())
                .containsExactly(Row.of(half, new BigDecimal("0.7")), Row.of(null, null));
    }

    @Test
    void sqlMakesColumnsOfTheRowsOfATableFunction() {
        assertThat(rows(queries.unpacked(parcels))).containsExactly("(2, tea, 2.5)", "(2, tea, 2.5)");
        assertThat(rows(queries.fields(parcels)))
                .containsExactly("(2, label, tea)", "(2, weight, 2.5)", "(1, null, null)");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "0 | the row has 1",
                "1 | weight: expected java.math.BigDecimal",
                "2 | weight: 1000 does not fit DECIMAL(4, 1)",
                "3 | the row has [label, mass]"
            })
    void aRowThatDoesNotFitItsHintNamesTheFunction(int way, String reason) {
        assertThatThrownBy(
                        parcels.map(RowFunctionTest_Misfit_.of().on(Column.of((Parcel row) -> way, DataTypes.INT())))
                                ::toList)
                .isInstanceOf(JobException.class)
                .hasMessageContainingAll("misfit (Misfit.eval)", reason);
    }
}
