package dev.millrace.types;

import static dev.millrace.types.DataTypes.ARRAY;
import static dev.millrace.types.DataTypes.DATE;
import static dev.millrace.types.DataTypes.DECIMAL;
import static dev.millrace.types.DataTypes.FIELD;
import static dev.millrace.types.DataTypes.INT;
import static dev.millrace.types.DataTypes.MAP;
import static dev.millrace.types.DataTypes.ROW;
import static dev.millrace.types.DataTypes.STRING;
import static dev.millrace.types.DataTypes.TIMESTAMP_LTZ;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.InvalidValueException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConformanceTest {
    private static <T> String admit(DataType<T> type, String text) {
        return type.cell().format(type.admit(type.cell().codec().parse(text)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            DECIMAL(4, 2)                | 1.005                    | 1.01
            DECIMAL(4, 2)                | -1.005                   | -1.01
            DECIMAL(4, 2)                | 99.994                   | 99.99
            DECIMAL(4, 2)                | 7                        | 7.00
            DECIMAL(2, 2)                | 0.005                    | 0.01
            DECIMAL(2, 2)                | 0E+9                     | 0.00
            DECIMAL(4, 2)                | 1E-999999999             | 0.00
            DECIMAL(38, 18)              | 19.99                    | 19.99
            TIME(1)                      | 23:59:59.99              | 23:59:59.900
            TIMESTAMP(0)                 | 1969-12-31 23:59:59.9    | 1969-12-31T23:59:59
            TIMESTAMP_LTZ(3)             | 2024-01-01 00:00:00.0019 | 2024-01-01T00:00:00.001Z
            INTERVAL SECOND(1)           | PT-1.99S                 | PT-1.9S
            INTERVAL DAY TO HOUR         | PT-1H-59M-59.5S          | PT-1H
            INTERVAL DAY(1)              | -P9DT23H59M59.5S         | PT-216H
            INTERVAL SECOND(9)           | P5000DT0.000000001S      | PT120000H0.000000001S
            INTERVAL HOUR                | P5000DT1M                | PT120000H
            INTERVAL YEAR(1)             | P9Y11M3D                 | P9Y
            INTERVAL YEAR                | P-23M                    | P-1Y
            INTERVAL YEAR(4) TO MONTH    | P9998Y14M40D             | P9998Y14M40D
            INTERVAL MONTH               | P20000Y1M                | P20000Y1M
            VARCHAR(2)                   | 😀😀                     | 😀😀
            CHAR(5)                      | ab                       | ab
            """)
    void decimalsRoundHalfUpAndTimesTruncate(String type, String value, String fitted) {
        assertThat(admit(DataTypes.of(type), value)).isEqualTo(fitted);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            DECIMAL(4, 2) | 100          | does not fit DECIMAL(4, 2)
            DECIMAL(4, 2) | 99.995       | does not fit DECIMAL(4, 2)
            DECIMAL(4, 2) | 1E+999999999 | does not fit DECIMAL(4, 2)
            VARCHAR(2)    | abc          | longer than the declared 2
            VARBINARY(2)  | AAAA         | more than the declared 2
            DATE          | +10000-01-01 | does not fit DATE
            """)
    void whatDoesNotFitIsAnError(String type, String value, String problem) {
        assertThatThrownBy(() -> admit(DataTypes.of(type), value))
                .isInstanceOf(InvalidValueException.class)
                .hasMessageContaining(problem);
    }

    @Test
    void aSqlDateHasTheYearsOfADateToo() {
        assertThatThrownBy(() ->
                        DATE().bridgedTo(java.sql.Date.class).admit(java.sql.Date.valueOf(LocalDate.of(10_000, 1, 1))))
                .hasMessageContaining("does not fit DATE");
    }

    @Test
    void nestedValuesAreFittedWithoutChangingTheOriginal() {
        DataType<Row> type = ROW(FIELD("prices", MAP(STRING(), ARRAY(DECIMAL(3, 1)))));
        List<BigDecimal> prices = Arrays.asList(new BigDecimal("1.25"), null);
        assertThat(type.admit(Row.of(Map.of("a", prices))))
                .isEqualTo(Row.of(Map.of("a", Arrays.asList(new BigDecimal("1.3"), null))));
        assertThat(prices.get(0)).isEqualTo(new BigDecimal("1.25"));
    }

    @Test
    void everyFieldOfAClassAndElementOfAnArrayIsFitted() {
        assertThat(Keyed.type(DECIMAL(2, 0), DECIMAL(2, 0))
                        .admit(new Keyed<>(new BigDecimal("0.5"), new BigDecimal("9.5"))))
                .isEqualTo(new Keyed<>(BigDecimal.ONE, BigDecimal.TEN));
        assertThat(ARRAY(TIMESTAMP_LTZ(0)).bridgedTo(long[].class).admit(new long[] {1999, -1}))
                .containsExactly(1000, -1000);
        assertThat(ARRAY(DECIMAL(2, 0)).bridgedTo(BigDecimal[].class).admit(new BigDecimal[] {new BigDecimal("0.5")}))
                .containsExactly(BigDecimal.ONE);
    }

    @Test
    void anErrorGivesThePathToTheField() {
        DataType<Row> type =
                ROW(FIELD("lines", ARRAY(ROW(FIELD("price", DECIMAL(1, 0).notNull())))));
        assertThatThrownBy(() -> type.admit(Row.of(List.of(Row.of(BigDecimal.TEN)))))
                .hasMessage("Row.lines[].price: 10 does not fit DECIMAL(1, 0)");
        assertThatThrownBy(() -> type.admit(Row.of(List.of(Row.of((Object) null)))))
                .hasMessage("Row.lines[].price: null where the type is NOT NULL");
        assertThatThrownBy(() -> type.admit(Row.of("x")))
                .hasMessage("Row.lines: expected java.util.List, but got java.lang.String");
    }

    @Test
    void roundingMayNotMergeKeys() {
        assertThatThrownBy(() ->
                        MAP(DECIMAL(2, 0), INT()).admit(Map.of(new BigDecimal("1.1"), 1, new BigDecimal("1.2"), 2)))
                .hasMessageContaining("only 1 stay distinct");
    }

    @Test
    void aRowTakesTheNamesAndOrderOfItsType() {
        DataType<Row> type = ROW(FIELD("a", INT()), FIELD("b", ARRAY(ROW(FIELD("c", INT())))));
        Row row = type.admit(
                Row.builder().set("b", List.of(Row.of(2))).set("a", 1).build());
        assertThat(row.get(0)).isEqualTo(row.get("a")).isEqualTo(1);
        assertThat(row.asMap()).hasToString("{a=1, b=[{c=2}]}");
        assertThatThrownBy(() ->
                        type.admit(Row.builder().set("a", 1).set("z", null).build()))
                .hasMessageContaining("[a, b], but the row has [a, z]");
    }

    @Test
    void rowsBecomeMapsInEveryContainer() {
        DataType<Row> inner = ROW(FIELD("c", INT()));
        DataType<Row> type = ROW(
                FIELD("set", ARRAY(inner).bridgedTo(Set.class)),
                FIELD("grid", ARRAY(ARRAY(inner)).bridgedTo(Row[][].class)));
        assertThat(type.admit(Row.of(Set.of(Row.of(1)), new Row[][] {{Row.of(2)}}))
                        .asMap())
                .hasToString("{set=[{c=1}], grid=[[{c=2}]]}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            INTERVAL YEAR(1)             | P500Y7M3D
            INTERVAL YEAR(1) TO MONTH    | P-120M
            INTERVAL DAY(1)              | PT240H
            INTERVAL DAY(3) TO SECOND(9) | PT-24000H
            """)
    void anIntervalHasOnlyTheDigitsOfItsLeadingUnit(String type, String text) {
        DataType<?> interval = DataTypes.of(type);
        Row row = Row.of(interval.cell().codec().parse(text));
        assertThatThrownBy(() -> ROW(FIELD("gap", interval.notNull())).admit(row))
                .hasMessage("Row.gap: " + text + " does not fit " + type);
        assertThatThrownBy(() -> admit(interval, text)).hasMessage(text + " does not fit " + type);
    }

    @Test
    void anIntervalThatANumberCarriesIsFittedToo() {
        DataType<Integer> months = DataTypes.of("INTERVAL YEAR(1)").bridgedTo(int.class);
        assertThat(months.admit(119)).isEqualTo(108);
        assertThatThrownBy(() -> months.admit(120)).hasMessageContaining("does not fit");
        assertThatThrownBy(() ->
                        DataTypes.of("INTERVAL DAY(1)").bridgedTo(long.class).admit(864_000_000L))
                .hasMessageContaining("does not fit");
    }

    @Test
    void theCountsOfAMultisetArePositive() {
        DataType<Row> type = ROW(FIELD("bag", DataTypes.MULTISET(STRING())));
        assertThat(type.admit(Row.of(Map.of("a", 1)))).isEqualTo(Row.of(Map.of("a", 1)));
        for (int count : new int[] {0, -3}) {
            assertThatThrownBy(() -> type.admit(Row.of(Map.of("a", count))))
                    .hasMessage("Row.bag[value]: a count in a MULTISET must be at least 1, but is " + count);
        }
    }
}
