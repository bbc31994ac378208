package dev.millrace.types;

import static dev.millrace.types.DataTypes.BYTES;
import static dev.millrace.types.DataTypes.DECIMAL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class OptionalTest {
    private static final DataType<Optional<BigDecimal>> PRICE =
            TypeFactory.optional(Optional.class, DECIMAL(3, 1).notNull());

    @Test
    void emptyIsNullToSql() {
        assertThat(PRICE).hasToString("DECIMAL(3, 1)");
        assertThat(PRICE.cell().codec().absent()).isEmpty();
        assertThat(PRICE.cell().format(Optional.empty())).isEqualTo("null");
        assertThat(PRICE.cell().hash(Optional.empty())).isEqualTo(PRICE.cell().hash(null));
    }

    @Test
    void nullAndEmptyStayApartInBytes() {
        Serializer<Optional<BigDecimal>> serializer = PRICE.serializer();
        assertThat(serializer.fromBytes(serializer.toBytes(null))).isNull();
        assertThat(serializer.fromBytes(serializer.toBytes(Optional.empty()))).isEmpty();
    }

    @Test
    void theContentIsParsedAndFitted() {
        assertThat(PRICE.admit(PRICE.cell().codec().parse("1.25"))).contains(new BigDecimal("1.3"));
        assertThatThrownBy(() -> PRICE.admit(Optional.of(new BigDecimal("100"))))
                .hasMessageContaining("does not fit");
    }

    @Test
    void mutableContentIsCopied() {
        DataType<Optional<byte[]>> type = TypeFactory.optional(Optional.class, BYTES());
        byte[] bytes = {1};
        assertThat(type.admit(Optional.of(bytes)).orElseThrow())
                .isEqualTo(bytes)
                .isNotSameAs(bytes);
    }
}
