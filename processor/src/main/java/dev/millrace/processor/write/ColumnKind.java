package dev.millrace.processor.write;

import dev.millrace.pipeline.Column;
import dev.millrace.pipeline.DoubleColumn;
import dev.millrace.pipeline.IntColumn;
import dev.millrace.pipeline.LongColumn;
import dev.millrace.processor.model.JavaType;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;

/** The classes of column. Those of numbers have a getter that does not box. */
enum ColumnKind {
    INT(IntColumn.class, "intField"),
    LONG(LongColumn.class, "longField"),
    DOUBLE(DoubleColumn.class, "doubleField"),
    OTHER(Column.class, "field");

    final Class<?> javaClass;
    final String factory;

    ColumnKind(Class<?> javaClass, String factory) {
        this.javaClass = javaClass;
        this.factory = factory;
    }

    /** The column that a field of a type gets. */
    static ColumnKind holding(JavaType type) {
        return type.unboxed()
                .map(primitive -> switch (primitive) {
                    case BYTE, SHORT, INT -> INT;
                    case LONG -> LONG;
                    case FLOAT, DOUBLE -> DOUBLE;
                    case BOOLEAN, CHAR -> OTHER;
                })
                .orElse(OTHER);
    }

    /** The column that a parameter of a type takes. No column widens to a byte, a short or a float. */
    static ColumnKind passing(JavaType type) {
        ColumnKind holding = holding(type);
        return type.unboxed()
                        .filter(primitive -> primitive.name().equals(holding.name()))
                        .isPresent()
                ? holding
                : OTHER;
    }

    String getter() {
        return this == OTHER ? "get" : "get" + StringUtils.capitalize(name().toLowerCase(Locale.ROOT));
    }
}
