package dev.millrace.types;

import java.io.Serializable;

/**
 * One end of an interval type, such as {@code DAY(2)}.
 *
 * @param precision the digits of a YEAR or DAY, the fractional digits of a SECOND, and otherwise 0
 */
public record Resolution(Unit unit, int precision) implements Serializable {
    /** The units, from the largest, each with the range and the default of its precision. */
    public enum Unit {
        YEAR(1, 4, 2),
        MONTH(0, 0, 0),
        DAY(1, 6, 2),
        HOUR(0, 0, 0),
        MINUTE(0, 0, 0),
        SECOND(0, 9, 6);

        private final int min;
        private final int max;
        private final int usual;

        Unit(int min, int max, int usual) {
            this.min = min;
            this.max = max;
            this.usual = usual;
        }

        Resolution byDefault() {
            return new Resolution(this, usual);
        }

        boolean countsMonths() {
            return this == YEAR || this == MONTH;
        }
    }

    public Resolution {
        if (unit.max == 0 && precision != 0) {
            throw new IllegalArgumentException(unit + " takes no precision. Only YEAR, DAY and SECOND do");
        }
        LogicalType.checkRange("The precision of " + unit, precision, unit.min, unit.max);
    }

    @Override
    public String toString() {
        return unit.max == 0 ? unit.name() : unit + "(" + precision + ")";
    }
}
