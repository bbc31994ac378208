package dev.millrace.types;

import static dev.millrace.types.DataTypes.ARRAY;
import static dev.millrace.types.DataTypes.DECIMAL;
import static dev.millrace.types.DataTypes.FIELD;
import static dev.millrace.types.DataTypes.ROW;
import static dev.millrace.types.DataTypes.STRING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.spi.codec.Codec;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ConvertedTest {
    record Price(BigDecimal amount) {}

    private record Prices(boolean isImmutable) implements Converter<Price, BigDecimal> {
        @Override
        public BigDecimal toStored(Price price) {
            return price.amount();
        }

        @Override
        public Price fromStored(BigDecimal amount) {
            return new Price(amount);
        }
    }

    static final DataType<Price> PRICE = TypeFactory.converted(Price.class, DECIMAL(3, 1), new Prices(false));

    private final Price price = new Price(new BigDecimal("1.3"));

    @Test
    void isItsStoredTypeToSql() {
        Codec<Price> codec = PRICE.cell().codec();
        assertThat(PRICE).hasToString("DECIMAL(3, 1)");
        assertThat(PRICE.admit(new Price(new BigDecimal("1.25")))).isEqualTo(price);
        assertThat(codec.parse("1.25")).isEqualTo(price);
        assertThat(codec.toStandard(price)).isEqualTo(price.amount());
        assertThat(codec.same(price, new Price(new BigDecimal("1.30")))).isTrue();
    }

    @Test
    void isCopiedUnlessItsConverterVouchesForIt() {
        DataType<Price> shared = TypeFactory.converted(Price.class, DECIMAL(3, 1), new Prices(true));
        assertThat(shared.admit(price)).isSameAs(price);
        assertThat(PRICE.admit(price)).isEqualTo(price).isNotSameAs(price);
    }

    @Test
    void aConverterThatGivesNullIsNamed() {
        assertThatThrownBy(() -> PRICE.serializer().toBytes(new Price(null)))
                .hasMessage("Prices has converted a value to null");
    }

    @Test
    void hasAnEmptyValueIfItsStoredTypeHasOne() {
        DataType<Optional<BigDecimal>> stored = TypeFactory.optional(Optional.class, DECIMAL(3, 1));
        DataType<Price> type = TypeFactory.converted(
                Price.class,
                stored,
                true,
                each -> Optional.ofNullable(each.amount()),
                amount -> new Price(amount.orElse(null)));
        assertThat(type.cell().codec().absent()).isEqualTo(new Price(null));
        assertThat(PRICE.cell().codec().absent()).isNull();
    }

    @Test
    void aCopyHandsTheConverterARowWithTheNamesAndOrderOfItsType() {
        DataType<Row> row = ROW(FIELD("language", STRING()), FIELD("country", STRING()));
        DataType<Locale> builtByName = TypeFactory.converted(
                Locale.class,
                row,
                false,
                locale -> Row.builder()
                        .set("country", locale.getCountry())
                        .set("language", locale.getLanguage())
                        .build(),
                stored -> Locale.forLanguageTag(stored.get(0) + "-" + stored.get(1)));
        assertThat(builtByName.serializer().copy(Locale.UK)).isEqualTo(Locale.UK);
        assertThat(builtByName.admit(Locale.UK)).isEqualTo(Locale.UK);
    }

    @Test
    void aNestedRowGetsItsNamesInACopyAndIsNotRounded() {
        DataType<Optional<Row>> row = TypeFactory.optional(Optional.class, ROW(FIELD("amount", DECIMAL(3, 1))));
        DataType<Price> builtByPosition = TypeFactory.converted(
                Price.class,
                ARRAY(row),
                false,
                each -> List.of(Optional.of(Row.of(each.amount()))),
                stored -> new Price((BigDecimal) stored.get(0).orElseThrow().get("amount")));
        Price exact = new Price(new BigDecimal("1.25"));
        assertThat(builtByPosition.serializer().copy(exact)).isEqualTo(exact);
    }
}
