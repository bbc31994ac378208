package dev.millrace.tests.types;

import static dev.millrace.tests.types.Serializers.roundTrip;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.annotations.Structured;
import org.junit.jupiter.api.Test;

/** The constructor and the setters that a value is built again with. */
class RebuildingTest {
    @Structured
    static final class Money {
        final String currency;
        final long cents;

        Money(long cents, String currency) {
            this.currency = currency;
            this.cents = cents;
        }

        Money(String currency, long dollars) {
            this(dollars * 100, currency);
        }
    }

    @Structured
    static final class Label {
        final String text;

        @SuppressWarnings("MR120")
        Label(String s) {
            text = s;
        }
    }

    static class Wither<T> {
        private T first;
        int second;

        T first() {
            return first;
        }

        Wither<T> first(T value) {
            Wither<T> copy = new Wither<>();
            copy.first = value;
            copy.second = second;
            return copy;
        }
    }

    @Structured
    record Withers(Wither<String> wither) {}

    @Structured
    static class Heir extends Wither<String> {}

    @Structured
    static class Careless {
        private int n;

        int n() {
            return n;
        }

        Careless n(int value) {
            n = value;
            return null;
        }
    }

    @Structured
    static class Chain {
        private Chain next;

        Chain next() {
            return next;
        }

        Chain next(Chain value) {
            next = value;
            return value;
        }
    }

    @Test
    void theCopyThatASetterReturnsIsUsed() throws Exception {
        Wither<String> wither = new Wither<String>().first("a");
        wither.second = 2;

        assertThat(roundTrip(RebuildingTest_Withers_.TYPE, new Withers(wither))
                        .wither()
                        .first())
                .isEqualTo("a");
    }

    @Test
    void aSetterThatMayHaveLostItsValueFails() {
        assertThatThrownBy(() -> RebuildingTest_Heir_.TYPE.serializer().copy(new Heir()))
                .hasMessageContaining("Heir.first may have lost its value");
        assertThatThrownBy(() -> roundTrip(RebuildingTest_Careless_.TYPE, new Careless()))
                .hasMessageContaining("Careless.n may have lost its value");
        assertThatThrownBy(() -> RebuildingTest_Chain_.TYPE.serializer().copy(new Chain()))
                .hasMessageContaining("Chain.next may have lost its value");
    }

    @Test
    void aConstructorThatMatchesByNameWins() throws Exception {
        assertThat(roundTrip(RebuildingTest_Money_.TYPE, new Money(250, "USD")).cents)
                .isEqualTo(250);
    }

    @Test
    void aParameterMayHaveAnotherName() throws Exception {
        assertThat(roundTrip(RebuildingTest_Label_.TYPE, new Label("a")).text).isEqualTo("a");
    }
}
