package dev.millrace.tests.types;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.annotations.Structured;
import dev.millrace.types.Serializer;
import org.junit.jupiter.api.Test;

/** Each test has classes of its own, as a class is initialized only once. */
class InitializationTest {
    @Structured
    record Card(Suit suit) {}

    enum Suit {
        HEARTS;

        static final Serializer<Card> CARDS = InitializationTest_Card_.TYPE.serializer();
    }

    @Structured
    record Coin(Side side) {}

    enum Side {
        HEADS;

        static final Serializer<Coin> COINS = InitializationTest_Coin_.TYPE.serializer();
    }

    @Test
    void aTypeMayBeTouchedBeforeAnEnumThatUsesIt() {
        Serializer<Card> cards = InitializationTest_Card_.TYPE.serializer();
        assertThat(Suit.CARDS.fromBytes(cards.toBytes(new Card(Suit.HEARTS)))).isEqualTo(new Card(Suit.HEARTS));
    }

    @Test
    void theEnumMayBeTouchedFirst() {
        assertThat(Side.COINS.fromBytes(Side.COINS.toBytes(new Coin(Side.HEADS))))
                .isEqualTo(new Coin(Side.HEADS));
    }
}
