package dev.millrace.tests.types;

import static dev.millrace.tests.types.Serializers.roundTrip;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.CorruptDataException;
import dev.millrace.annotations.Structured;
import dev.millrace.types.DataType;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.Month;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CollectionsTest {
    record Line(String item, BigDecimal price, Optional<UUID> id) {}

    @Structured
    record Basket(
            List<Line> lines,
            SortedMap<String, Set<Integer>> byName,
            EnumSet<DayOfWeek> days,
            EnumMap<Month, List<Long>> sales,
            Basket parent) {}

    private static final DataType<Basket> TYPE = CollectionsTest_Basket_.TYPE;

    private static Basket basket(Random random) {
        List<Line> lines = Stream.generate(() -> new Line(
                        "i" + (char) random.nextInt(),
                        BigDecimal.valueOf(random.nextLong(), random.nextInt(-3, 30)),
                        Optional.of(new UUID(random.nextLong(), 1)).filter(id -> random.nextBoolean())))
                .limit(random.nextInt(4))
                .toList();
        SortedMap<String, Set<Integer>> byName = new TreeMap<>(Comparator.reverseOrder());
        random.ints(random.nextInt(4), 0, 99).forEach(n -> byName.put("k" + n, new LinkedHashSet<>(List.of(n + 1, n))));
        return new Basket(
                lines,
                byName,
                EnumSet.of(DayOfWeek.of(random.nextInt(1, 8))),
                new EnumMap<>(Map.of(Month.of(random.nextInt(1, 13)), List.of(random.nextLong()))),
                random.nextBoolean() ? null : basket(random));
    }

    @Test
    void whatIsWrittenIsReadBackInItsOrder() throws Exception {
        Random random = new Random(1);
        for (int i = 0; i < 50; i++) {
            Basket basket = basket(random);

            assertThat(roundTrip(TYPE, basket)).isEqualTo(basket).hasToString(basket.toString());
        }
    }

    @Test
    void truncatedOrDamagedBytesGiveOneKindOfException() {
        Random random = new Random(2);
        int refused = 0;
        for (int i = 0; i < 3000; i++) {
            byte[] bytes = TYPE.serializer().toBytes(basket(random));
            byte[] truncated = Arrays.copyOf(bytes, random.nextInt(bytes.length));
            assertThatThrownBy(() -> TYPE.serializer().fromBytes(truncated)).isInstanceOf(CorruptDataException.class);
            bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
            try {
                TYPE.serializer().fromBytes(bytes);
            } catch (CorruptDataException expected) {
                refused++;
            }
        }
        assertThat(refused).isPositive();
    }

    @Test
    void threadsMayShareASerializer() throws Exception {
        ExecutorService threads = Executors.newFixedThreadPool(4);
        List<Callable<Boolean>> tasks = IntStream.range(0, 4)
                .<Callable<Boolean>>mapToObj(seed -> () -> {
                    Random random = new Random(seed);
                    return Stream.generate(() -> basket(random))
                            .limit(2000)
                            .allMatch(basket -> TYPE.serializer()
                                    .fromBytes(TYPE.serializer().toBytes(basket))
                                    .equals(basket));
                })
                .toList();

        for (Future<Boolean> result : threads.invokeAll(tasks)) {
            assertThat(result.get()).isTrue();
        }
        threads.shutdown();
    }

    @Structured
    record Guests(List<String> queue, Set<String> present, Map<String, Integer> seats, Collection<String> rest) {}

    @Test
    void theJdksHiddenClassesAreCopiedAndReadBackEqual() throws Exception {
        List<String> names = new ArrayList<>(List.of("ann", "bo"));
        Map<String, Integer> seats = new HashMap<>(Map.of("ann", 1));
        for (Guests guests : List.of(
                new Guests(List.of("ann"), Set.of("ann", "bo", "cy"), Map.of("ann", 1, "bo", 2), List.of()),
                new Guests(Arrays.asList("ann", null), seats.keySet(), Map.of(), names.subList(1, 2)),
                new Guests(
                        Collections.unmodifiableList(names),
                        Collections.unmodifiableSet(seats.keySet()),
                        Collections.unmodifiableMap(seats),
                        Collections.synchronizedList(names)),
                new Guests(
                        Collections.nCopies(2, "ann"),
                        Collections.singleton("bo"),
                        Collections.singletonMap("cy", null),
                        Collections.emptySet()))) {
            assertThat(roundTrip(CollectionsTest_Guests_.TYPE, guests)).isEqualTo(guests);
            assertThat(CollectionsTest_Guests_.TYPE.serializer().copy(guests)).isEqualTo(guests);
        }
    }

    @Test
    void theCopyOfAnUnmodifiableViewDoesNotFollowWhatItWraps() {
        List<String> names = new ArrayList<>(List.of("ann"));
        Guests copy = CollectionsTest_Guests_.TYPE
                .serializer()
                .copy(new Guests(Collections.unmodifiableList(names), null, null, null));
        names.clear();

        assertThat(copy.queue()).containsExactly("ann");
    }
}
