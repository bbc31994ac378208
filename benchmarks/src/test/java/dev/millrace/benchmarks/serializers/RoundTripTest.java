package dev.millrace.benchmarks.serializers;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RoundTripTest {
    @ParameterizedTest
    @EnumSource
    void returnsEqualValuesWithLatin1Text(Contender contender) throws IOException {
        for (Shape<?> shape : Shape.ALL) {
            check(contender, shape, "abc\u00e9\u00ff");
        }
    }

    @ParameterizedTest
    @EnumSource
    void returnsEqualValuesWithWiderTextAndLoneSurrogates(Contender contender) throws IOException {
        for (Shape<?> shape : Shape.ALL) {
            check(contender, shape, "abcdefgh\u0100\u6c34\ud83d");
        }
    }

    private static <T> void check(Contender contender, Shape<T> shape, String alphabet) throws IOException {
        RoundTrip<T> roundTrip = contender.roundTrip(shape);
        for (T value : shape.values(20, alphabet)) {
            assertThat(roundTrip.apply(value))
                    .isNotSameAs(value)
                    .usingRecursiveComparison()
                    .isEqualTo(value);
        }
    }
}
