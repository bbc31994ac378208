package dev.millrace.types;

import static dev.millrace.types.DataTypes.DECIMAL;
import static dev.millrace.types.DataTypes.FIELD;
import static dev.millrace.types.DataTypes.ROW;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.CorruptDataException;
import dev.millrace.spi.codec.RowCodec;
import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Test;

class UnionTest {
    interface Payment {}

    record Cash(BigDecimal amount) implements Payment {}

    enum Free implements Payment {
        GIFT,
        PRIZE {} // of a class of its own
    }

    private static final DataTypes.Field CASH = FIELD(
            "Cash",
            TypeFactory.converted(
                    Cash.class,
                    ROW(FIELD("amount", DECIMAL(3, 1))),
                    true,
                    (Cash cash) -> Row.of(cash.amount()),
                    row -> new Cash((BigDecimal) row.get(0))));
    private static final DataTypes.Field FREE = FIELD("Free", TypeFactory.enumeration(Free.class));
    static final DataType<Payment> TYPE = TypeFactory.union(Payment.class, List.of(CASH, FREE));

    private final RowCodec<Payment> codec = (RowCodec<Payment>) TYPE.cell().codec();

    @Test
    void isARowInWhichOneFieldIsSet() {
        assertThat(TYPE).hasToString("ROW<`Cash` ROW<`amount` DECIMAL(3, 1)>, `Free` STRING>");
        assertThat(codec.get(Free.PRIZE, 0)).isNull();
        assertThat(codec.create(field -> codec.get(Free.PRIZE, field))).isSameAs(Free.PRIZE);
        assertThatThrownBy(() -> codec.create(field -> null)).hasMessageEndingWith("but 0 are");
        assertThatThrownBy(() -> codec.create(field -> Free.GIFT)).hasMessageEndingWith("but 2 are");
    }

    @Test
    void anAlternativeIsFittedAndShownByName() {
        assertThat(codec.format(TYPE.admit(new Cash(new BigDecimal("1.25"))))).isEqualTo("Cash(1.3)");
        assertThat(codec.format(Free.PRIZE)).isEqualTo("PRIZE");
    }

    @Test
    void aKeyDoesNotDependOnTheOrderOfAlternatives() {
        DataType<Payment> reordered = TypeFactory.union(Payment.class, List.of(FREE, CASH));
        assertThat(reordered.cell().hash(Free.GIFT)).isEqualTo(codec.hash(Free.GIFT));
        assertThat(codec.same(Free.GIFT, new Cash(BigDecimal.ONE))).isFalse();
    }

    @Test
    void anUnknownAlternativeIsRefused() {
        assertThatThrownBy(() -> TYPE.serializer().toBytes(new Payment() {}))
                .hasMessageContaining("is none of [Cash, Free]");
        assertThatThrownBy(() -> TYPE.notNull().serializer().fromBytes(new byte[] {2, 0}))
                .isInstanceOf(CorruptDataException.class);
    }
}
