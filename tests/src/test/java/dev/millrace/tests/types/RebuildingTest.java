package dev.millrace.tests.types;

import static dev.millrace.tests.types.Serializers.roundTrip;
import static org.assertj.core.api.Assertions.assertThat;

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

    @Test
    void aConstructorThatMatchesByNameWins() throws Exception {
        assertThat(roundTrip(RebuildingTest_Money_.TYPE, new Money(250, "USD")).cents).isEqualTo(250);
    }

    @Test
    void aParameterMayHaveAnotherName() throws Exception {
        assertThat(roundTrip(RebuildingTest_Label_.TYPE, new Label("a")).text).isEqualTo("a");
    }
}
