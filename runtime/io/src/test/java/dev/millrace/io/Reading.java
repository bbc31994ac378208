package dev.millrace.io;

import static dev.millrace.types.DataTypes.FIELD;

import dev.millrace.spi.codec.FieldSource;
import dev.millrace.spi.codec.RowCodec;
import dev.millrace.spi.codec.RowFields;
import dev.millrace.types.DataType;
import dev.millrace.types.DataTypes;
import dev.millrace.types.TypeFactory;
import java.util.List;

/** A record that is bound as generated code binds one, through the primitive getters. */
record Reading(String id, int count, long time, double tempMax) {
    static final DataType<Reading> TYPE = type(DataTypes.BIGINT());

    Reading {
        if (count < 0) {
            throw new IllegalArgumentException("a count\nis never negative");
        }
    }

    static DataType<Reading> type(DataType<?> time) {
        return TypeFactory.row(
                Reading.class,
                List.of(
                        FIELD("id", DataTypes.STRING()),
                        FIELD("count", DataTypes.INT().notNull()),
                        FIELD("time", time.bridgedTo(long.class)),
                        FIELD("tempMax", DataTypes.DOUBLE().notNull())),
                ReadingCodec::new);
    }

    private static final class ReadingCodec extends RowCodec<Reading> {
        private static final long serialVersionUID = 1;

        ReadingCodec(RowFields fields) {
            super(fields, true, 1, 2, 3);
        }

        @Override
        public Object get(Reading row, int field) {
            return switch (field) {
                case 0 -> row.id();
                case 1 -> row.count();
                case 2 -> row.time();
                default -> row.tempMax();
            };
        }

        @Override
        public Reading create(FieldSource source) {
            return new Reading((String) source.get(0), source.getInt(1), source.getLong(2), source.getDouble(3));
        }
    }
}
