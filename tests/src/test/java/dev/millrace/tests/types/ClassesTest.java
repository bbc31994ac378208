package dev.millrace.tests.types;

import static dev.millrace.tests.types.Serializers.agreesWithRow;
import static dev.millrace.tests.types.Serializers.roundTrip;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.annotations.Structured;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The ways in which a class can hold its fields. */
class ClassesTest {
    @Structured
    record Primitives(
            boolean z, byte b, short s, char c, int i, long l, float f, double d, Integer boxed, String text) {}

    @Structured
    record Empty() {}

    static class Base<T> {
        T id;
        static int counter;
        transient String cache;
    }

    @Structured
    static class Bean extends Base<List<Long>> {
        private boolean isOpen;
        private String xPos;
        private int fluent;

        public boolean isOpen() {
            return isOpen;
        }

        public void setOpen(boolean open) {
            isOpen = open;
        }

        public String getxPos() {
            return xPos;
        }

        public void setxPos(String xPos) {
            this.xPos = xPos;
        }

        int fluent() {
            return fluent;
        }

        Bean fluent(int fluent) {
            this.fluent = fluent;
            return this;
        }
    }

    @Structured
    static final class Offset {
        private final long high;
        private final long low;
        String label;

        Offset(long low, long high) {
            this.low = low;
            this.high = high;
        }

        long getHigh() {
            return high;
        }

        long getLow() {
            return low;
        }
    }

    @Structured
    static final class Checked {
        private int n;

        Checked() throws IOException {}

        int getN() {
            return n;
        }

        void setN(int n) throws IOException {
            if (n == 13) {
                throw new IOException("unlucky");
            }
            this.n = n;
        }
    }

    record Pair<A, B>(A first, B second) {}

    @Structured
    record Pairs(Pair<String, Long> plain, Pair<? extends Pair<Integer, int[]>, List<String>> nested) {}

    @Test
    void primitivesAreNotNull() throws Exception {
        assertThat(ClassesTest_Primitives_.TYPE)
                .hasToString(
                        "ROW<`z` BOOLEAN NOT NULL, `b` TINYINT NOT NULL, `s` SMALLINT NOT NULL, `c` CHAR(1) NOT NULL, `i` INT NOT NULL, `l` BIGINT NOT NULL, `f` FLOAT NOT NULL, `d` DOUBLE NOT NULL, `boxed` INT, `text` STRING>");
        Random random = new Random(1);
        for (int i = 0; i < 200; i++) {
            Primitives value = new Primitives(
                    random.nextBoolean(),
                    (byte) random.nextInt(),
                    (short) random.nextInt(),
                    (char) random.nextInt(),
                    random.nextInt(),
                    random.nextLong(),
                    (float) random.nextGaussian(),
                    random.nextGaussian(),
                    random.nextBoolean() ? null : random.nextInt(),
                    random.nextBoolean() ? null : "s" + (char) random.nextInt(1 << random.nextInt(17)));
            assertThat(roundTrip(ClassesTest_Primitives_.TYPE, value)).isEqualTo(value);
            agreesWithRow(ClassesTest_Primitives_.TYPE, value);
        }
    }

    @Test
    void aClassMayHaveNoFields() throws Exception {
        assertThat(roundTrip(ClassesTest_Empty_.TYPE, new Empty())).isEqualTo(new Empty());
        agreesWithRow(ClassesTest_Empty_.TYPE, new Empty());
    }

    @Test
    void inheritedFieldsComeFirstAndAccessorsReachPrivateOnes() throws Exception {
        Bean bean = new Bean().fluent(3);
        bean.id = new ArrayList<>(List.of(1L));
        bean.setOpen(true);
        bean.setxPos("x");

        assertThat(ClassesTest_Bean_.TYPE)
                .hasToString(
                        "ROW<`id` ARRAY<BIGINT>, `isOpen` BOOLEAN NOT NULL, `xPos` STRING, `fluent` INT NOT NULL>");
        assertThat(roundTrip(ClassesTest_Bean_.TYPE, bean).isOpen()).isTrue();
        assertThat(ClassesTest_Bean_.TYPE.serializer().copy(bean).id).isNotSameAs(bean.id);
        agreesWithRow(ClassesTest_Bean_.TYPE, bean);
    }

    @Test
    void aSubclassIsNeverCutDownToItsParent() {
        Bean special = new Bean() {};

        assertThatThrownBy(() -> ClassesTest_Bean_.TYPE.serializer().toBytes(special))
                .hasMessageContaining("is a subclass of");
        assertThatThrownBy(() -> ClassesTest_Bean_.TYPE.serializer().copy(special))
                .hasMessageContaining("is a subclass of");
        assertThatThrownBy(() -> ClassesTest_Bean_.TYPE.admit(special)).hasMessageContaining("is a subclass of");
    }

    @Test
    void aConstructorTakesFieldsByName() throws Exception {
        Offset offset = new Offset(1, 2);
        offset.label = "l";

        assertThat(roundTrip(ClassesTest_Offset_.TYPE, offset).getHigh()).isEqualTo(2);
    }

    @Test
    void accessorsMayThrowCheckedExceptions() throws Exception {
        Checked checked = new Checked();
        checked.setN(4);

        assertThat(roundTrip(ClassesTest_Checked_.TYPE, checked).getN()).isEqualTo(4);
        checked.n = 13;
        assertThatThrownBy(() -> ClassesTest_Checked_.TYPE.serializer().copy(checked))
                .hasMessageContaining("Checked threw java.io.IOException: unlucky");
    }

    @Test
    void typeArgumentsAreFollowed() throws Exception {
        assertThat(ClassesTest_Pairs_.TYPE)
                .hasToString(
                        "ROW<`plain` ROW<`first` STRING, `second` BIGINT>, `nested` ROW<`first` ROW<`first` INT, `second` ARRAY<INT NOT NULL>>, `second` ARRAY<STRING>>>");
        roundTrip(
                ClassesTest_Pairs_.TYPE,
                new Pairs(
                        new Pair<>("a", null),
                        new Pair<>(new Pair<>(1, new int[] {2}), new ArrayList<>(List.of("b")))));
    }
}
