package dev.millrace.types;

import static dev.millrace.types.DataTypes.ARRAY;
import static dev.millrace.types.DataTypes.FIELD;
import static dev.millrace.types.DataTypes.INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.CorruptDataException;
import dev.millrace.InvalidValueException;
import dev.millrace.types.internal.PairCodec;
import dev.millrace.types.internal.RecursiveCodec;
import java.util.ArrayList;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class RecursiveTest {
    record Link(int value, List<Link> next) {}

    static final DataType<Link> TYPE = TypeFactory.row(
            Link.class,
            List.of(
                    FIELD("value", INT().notNull()),
                    FIELD("next", ARRAY(TypeFactory.recursive(Link.class, "Link", false, () -> RecursiveTest.TYPE)))),
            fields -> new PairCodec<>(fields, Link::value, Link::next, Link::new));

    private static final int LONGEST = RecursiveCodec.MAX_DEPTH + 1;

    static Link chain(int length) {
        return new Link(length, new ArrayList<>(length == 1 ? List.of() : List.of(chain(length - 1))));
    }

    private static void assertRefused(Link link) {
        List<ThrowingCallable> operations = List.of(
                () -> TYPE.admit(link),
                () -> TYPE.serializer().toBytes(link),
                () -> TYPE.serializer().copy(link),
                () -> TYPE.cell().hash(link),
                () -> TYPE.cell().same(link, link),
                () -> TYPE.cell().format(link));
        for (ThrowingCallable operation : operations) {
            assertThatThrownBy(operation)
                    .isInstanceOf(InvalidValueException.class)
                    .message()
                    .endsWith("a Link contains itself, or nests more than 256 levels deep")
                    .hasSizeLessThan(300);
        }
    }

    @Test
    void aCycleIsRefused() {
        Link link = chain(1);
        link.next().add(link);
        assertRefused(link);
    }

    @Test
    void theLimitIsExactAndARefusalDoesNotLowerIt() {
        assertRefused(chain(LONGEST + 1));
        Link longest = chain(LONGEST);
        Link read = TYPE.serializer().fromBytes(TYPE.serializer().toBytes(TYPE.admit(longest)));
        assertThat(TYPE.cell().same(read, longest)).isTrue();
    }

    @Test
    void bytesThatNestWithoutEndAreCorrupt() {
        byte[] two = TYPE.serializer().toBytes(chain(2));
        int level = two.length - TYPE.serializer().toBytes(chain(1)).length;
        byte[] endless = new byte[level * 100_000];
        for (int i = 0; i < endless.length; i++) {
            endless[i] = two[i % level];
        }
        assertThatThrownBy(() -> TYPE.serializer().fromBytes(endless))
                .isInstanceOf(CorruptDataException.class)
                .hasMessageContaining("levels deep");
    }
}
