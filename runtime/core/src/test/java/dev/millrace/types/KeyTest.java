package dev.millrace.types;

import static dev.millrace.types.DataTypes.ARRAY;
import static dev.millrace.types.DataTypes.BYTES;
import static dev.millrace.types.DataTypes.DATE;
import static dev.millrace.types.DataTypes.DECIMAL;
import static dev.millrace.types.DataTypes.DOUBLE;
import static dev.millrace.types.DataTypes.FIELD;
import static dev.millrace.types.DataTypes.FLOAT;
import static dev.millrace.types.DataTypes.INT;
import static dev.millrace.types.DataTypes.INTERVAL;
import static dev.millrace.types.DataTypes.MAP;
import static dev.millrace.types.DataTypes.MONTH;
import static dev.millrace.types.DataTypes.ROW;
import static dev.millrace.types.DataTypes.STRING;
import static dev.millrace.types.DataTypes.YEAR;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.Period;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

@SuppressWarnings("JdkObsolete") // a LinkedList is a key like any other list
class KeyTest {
    static Stream<Arguments> oneKey() {
        return Stream.of(
                arguments(DOUBLE(), 0.0, -0.0),
                arguments(FLOAT(), 0f, -0f),
                arguments(DOUBLE(), Double.NaN, Double.longBitsToDouble(0xFFF8000000000123L)),
                arguments(DECIMAL(38, 18), new BigDecimal("1E+2"), new BigDecimal("100.00")),
                arguments(DECIMAL(38, 18), BigDecimal.ZERO, new BigDecimal("0.000")),
                arguments(INTERVAL(YEAR(), MONTH()), Period.ofYears(1), Period.ofMonths(12)),
                arguments(STRING(), null, null),
                arguments(BYTES(), new byte[] {1}, new byte[] {1}),
                arguments(ARRAY(DOUBLE()).bridgedTo(double[].class), new double[] {0.0}, new double[] {-0.0}),
                arguments(ARRAY(INT()), List.of(1, 2), new LinkedList<>(List.of(1, 2))),
                arguments(
                        ARRAY(INT()).bridgedTo(Set.class),
                        new LinkedHashSet<>(List.of(2, 1)),
                        new TreeSet<>(List.of(1, 2))),
                arguments(
                        MAP(INT(), DOUBLE()),
                        new TreeMap<>(Map.of(1, 0.0, 2, 1.0)).descendingMap(),
                        new TreeMap<>(Map.of(1, -0.0, 2, 1.0))),
                arguments(
                        ROW(FIELD("a", BYTES()), FIELD("b", DOUBLE())),
                        Row.of(new byte[1], 0.0),
                        Row.builder().set("b", -0.0).set("a", new byte[1]).build()));
    }

    @ParameterizedTest
    @MethodSource
    <T> void oneKey(DataType<T> type, T a, T b) {
        assertThat(type.cell().same(a, b)).isTrue();
        assertThat(type.cell().hash(a)).isEqualTo(type.cell().hash(b));
        assertThat(new HashSet<>(Arrays.asList(type.cell().key(a), type.cell().key(b))))
                .hasSize(1);
    }

    static Stream<Arguments> twoKeys() {
        return Stream.of(
                arguments(STRING(), null, ""),
                arguments(STRING(), "Aa", "BB"),
                arguments(DOUBLE(), Double.NaN, 0.0),
                arguments(DECIMAL(38, 18), BigDecimal.ONE, BigDecimal.TEN),
                arguments(ARRAY(INT()), List.of(1, 2), List.of(2, 1)),
                arguments(ARRAY(INT()), List.of(1), List.of(1, 1)),
                arguments(ARRAY(STRING()).bridgedTo(Set.class), Set.of("Aa"), Set.of("BB")),
                arguments(MAP(INT(), INT()), Map.of(1, 2, 3, 4), Map.of(1, 4, 3, 2)),
                arguments(ROW(FIELD("a", INT()), FIELD("b", INT())), Row.of(null, 0), Row.of(0, null)));
    }

    @ParameterizedTest
    @MethodSource
    <T> void twoKeys(DataType<T> type, T a, T b) {
        assertThat(type.cell().same(a, b)).isFalse();
        assertThat(type.cell().key(a)).isNotEqualTo(type.cell().key(b));
    }

    /** Saved state is spread by these hashes, so none may ever change. */
    @Test
    void hashesDependOnNothingButTheValue() {
        assertThat(TypeFactory.enumeration(DayOfWeek.class).cell().hash(DayOfWeek.MONDAY))
                .isEqualTo("MONDAY".hashCode());
        assertThat(DOUBLE().cell().hash(1.0)).isEqualTo(0x3FF00000);
        assertThat(DECIMAL(5, 2).cell().hash(new BigDecimal("1.50"))).isEqualTo(0x9E3779C0);
        assertThat(DATE().cell().hash(LocalDate.of(1970, 1, 8))).isEqualTo(7);
        assertThat(ROW(FIELD("a", INT())).cell().hash(Row.of(2))).isEqualTo(0x9E3779B3);
    }
}
