package dev.millrace.types;

import static dev.millrace.types.DataTypes.BIGINT;
import static dev.millrace.types.DataTypes.DOUBLE;
import static dev.millrace.types.DataTypes.FIELD;
import static dev.millrace.types.DataTypes.INT;
import static dev.millrace.types.DataTypes.MULTISET;
import static dev.millrace.types.DataTypes.NULL;
import static dev.millrace.types.DataTypes.ROW;
import static dev.millrace.types.DataTypes.STRING;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A type, and a way to draw its values at random. */
@SuppressWarnings({"JavaUtilDate", "JdkObsolete"})
record Sample<T>(DataType<T> type, Function<Random, T> values) {
    private static final List<String> ZONES = List.of("UTC", "Europe/Paris", "Australia/Lord_Howe", "-03:30");

    List<T> draw(int count) {
        Random random = new Random(toString().hashCode());
        return Stream.generate(() -> values.apply(random)).limit(count).toList();
    }

    @Override
    public String toString() {
        String name = type.toString();
        return name.substring(0, Math.min(name.length(), 50)) + " as "
                + type.javaClass().getSimpleName();
    }

    static List<Sample<?>> leaves() {
        return List.of(
                leaf("BOOLEAN", Boolean.class, Random::nextBoolean),
                leaf("TINYINT", Byte.class, r -> (byte) r.nextInt()),
                leaf("SMALLINT", Short.class, r -> (short) r.nextInt()),
                leaf("INT", Integer.class, Random::nextInt),
                leaf("BIGINT", Long.class, Random::nextLong),
                leaf("FLOAT", Float.class, r -> (float) number(r)),
                leaf("DOUBLE", Double.class, Sample::number),
                leaf("DECIMAL(38, 18)", BigDecimal.class, r -> new BigDecimal(whole(r, 66), r.nextInt(19))),
                leaf("DECIMAL(38, 0)", BigInteger.class, r -> whole(r, 126)),
                leaf("STRING", String.class, Sample::text),
                leaf("CHAR(1)", Character.class, r -> (char) r.nextInt()),
                leaf("CHAR(36)", UUID.class, r -> new UUID(r.nextLong(), r.nextLong())),
                leaf("BYTES", byte[].class, r -> whole(r, 200).toByteArray()),
                leaf("DATE", LocalDate.class, r -> dateTime(r).toLocalDate()),
                leaf("TIME(9)", LocalTime.class, r -> dateTime(r).toLocalTime()),
                leaf("TIMESTAMP(9)", LocalDateTime.class, Sample::dateTime),
                leaf("TIMESTAMP_LTZ(9)", Instant.class, Sample::instant),
                leaf(
                        "TIMESTAMP(9) WITH TIME ZONE",
                        OffsetDateTime.class,
                        r -> dateTime(r).atOffset(offset(r))),
                leaf(
                        "TIMESTAMP(9) WITH TIME ZONE",
                        ZonedDateTime.class,
                        r -> instant(r).atZone(zone(r))),
                leaf(
                        "INTERVAL SECOND(9)",
                        Duration.class,
                        r -> Duration.ofSeconds(r.nextLong() >> r.nextInt(64), r.nextInt(1_000_000_000))),
                leaf(
                        "INTERVAL YEAR(4) TO MONTH",
                        Period.class,
                        r -> Period.of(r.nextInt(-99, 99), r.nextInt(-99, 99), r.nextInt(3))),
                leaf("STRING", OffsetTime.class, r -> dateTime(r).toLocalTime().atOffset(offset(r))),
                leaf("INT", Year.class, r -> Year.of(r.nextInt(-99_999, 99_999))),
                leaf("STRING", YearMonth.class, r -> YearMonth.of(r.nextInt(-20_000, 20_000), r.nextInt(1, 13))),
                leaf("STRING", MonthDay.class, r -> MonthDay.from(dateTime(r))),
                leaf("STRING", ZoneId.class, Sample::zone),
                leaf("STRING", ZoneOffset.class, Sample::offset),
                leaf("TIMESTAMP_LTZ(3)", java.util.Date.class, r -> java.util.Date.from(instant(r))),
                leaf(
                        "DATE",
                        java.sql.Date.class,
                        r -> java.sql.Date.valueOf(dateTime(r).toLocalDate())),
                leaf(
                        "TIME(3)",
                        java.sql.Time.class,
                        r -> new java.sql.Time(
                                java.sql.Time.valueOf(dateTime(r).toLocalTime()).getTime() + r.nextInt(1000))),
                leaf("TIMESTAMP(9)", java.sql.Timestamp.class, r -> java.sql.Timestamp.valueOf(dateTime(r))),
                leaf("TIMESTAMP_LTZ(9)", java.sql.Timestamp.class, r -> java.sql.Timestamp.from(instant(r))),
                leaf("TIMESTAMP_LTZ(3)", Long.class, Random::nextLong),
                leaf("TIMESTAMP_LTZ(0)", Integer.class, Random::nextInt),
                leaf("DATE", Integer.class, r -> r.nextInt(-700_000, 2_000_000)),
                leaf("TIME(3)", Integer.class, r -> r.nextInt(86_400_000)),
                leaf("TIME(9)", Long.class, r -> dateTime(r).toLocalTime().toNanoOfDay()),
                leaf("INTERVAL SECOND(3)", Long.class, Random::nextLong),
                leaf("INTERVAL MONTH", Integer.class, Random::nextInt),
                new Sample<>(TypeFactory.enumeration(DayOfWeek.class), r -> DayOfWeek.of(r.nextInt(1, 8))));
    }

    static List<Sample<?>> all() {
        List<Sample<?>> all = new ArrayList<>(leaves());
        all.addAll(List.of(
                new Sample<>(NULL(), r -> null),
                leaf("ARRAY<BOOLEAN>", boolean[].class, r -> new boolean[] {r.nextBoolean(), r.nextBoolean()}),
                leaf("ARRAY<CHAR(1)>", char[].class, r -> text(r).toCharArray()),
                leaf("ARRAY<TINYINT>", byte[].class, r -> whole(r, 200).toByteArray()),
                leaf("ARRAY<SMALLINT>", short[].class, r -> new short[] {(short) r.nextInt(), 1}),
                leaf("ARRAY<INT>", int[].class, r -> r.ints(r.nextInt(50)).toArray()),
                leaf("ARRAY<BIGINT>", long[].class, r -> r.longs(r.nextInt(5)).toArray()),
                leaf(
                        "ARRAY<TIMESTAMP_LTZ(3)>",
                        long[].class,
                        r -> r.longs(r.nextInt(5)).toArray()),
                leaf("ARRAY<FLOAT>", float[].class, r -> new float[] {(float) number(r), 1}),
                leaf("ARRAY<DOUBLE>", double[].class, r -> new double[] {number(r), number(r)}),
                leaf("ARRAY<STRING>", String[].class, r -> new String[] {text(r), null}),
                leaf("ARRAY<ARRAY<INT>>", int[][].class, r ->
                        new int[][] {r.ints(2).toArray(), null, {}}),
                collection(List.class, ArrayList::new),
                collection(List.class, LinkedList::new),
                collection(Deque.class, ArrayDeque::new),
                collection(Set.class, HashSet::new),
                collection(HashSet.class, LinkedHashSet::new),
                collection(SortedSet.class, TreeSet::new),
                collection(TreeSet.class, () -> new TreeSet<>(Comparator.reverseOrder())),
                collection(Queue.class, PriorityQueue::new),
                collection(PriorityQueue.class, () -> new PriorityQueue<>(Comparator.reverseOrder())),
                map(Map.class, HashMap::new),
                map(HashMap.class, LinkedHashMap::new),
                map(SortedMap.class, TreeMap::new),
                map(TreeMap.class, () -> new TreeMap<>(Comparator.reverseOrder())),
                map(ConcurrentHashMap.class, ConcurrentHashMap::new),
                new Sample<>(
                        MULTISET(STRING()),
                        r -> new HashMap<>(Collections.singletonMap(r.nextBoolean() ? null : text(r), 2))),
                new Sample<>(
                        Change.type(Keyed.type(STRING(), INT())),
                        r -> new Change<>(RowKind.DELETE, new Keyed<>(text(r), r.nextInt()))),
                new Sample<>(
                        TypeFactory.optional(Optional.class, STRING()),
                        r -> Optional.of(text(r)).filter(text -> r.nextBoolean())),
                new Sample<>(
                        TypeFactory.optional(OptionalInt.class, INT()),
                        r -> r.ints(r.nextInt(2)).findAny()),
                new Sample<>(
                        TypeFactory.optional(OptionalLong.class, BIGINT()),
                        r -> r.longs(r.nextInt(2)).findAny()),
                new Sample<>(
                        TypeFactory.optional(OptionalDouble.class, DOUBLE()),
                        r -> r.doubles(r.nextInt(2)).findAny()),
                new Sample<>(
                        UnionTest.TYPE,
                        r -> r.nextBoolean()
                                ? UnionTest.Free.GIFT
                                : new UnionTest.Cash(BigDecimal.valueOf(r.nextInt(1000), 1))),
                new Sample<>(RecursiveTest.TYPE, r -> RecursiveTest.chain(r.nextInt(1, 9))),
                new Sample<>(ConvertedTest.PRICE, r -> new ConvertedTest.Price(BigDecimal.valueOf(r.nextInt(1000), 1))),
                new Sample<>(TypeFactory.listView(STRING()), r -> ViewTest.list(text(r), null)),
                new Sample<>(
                        TypeFactory.mapView(STRING(), INT()), r -> ViewTest.map(text(r), r.nextBoolean() ? null : 1)),
                new Sample<>(ROW().notNull(), r -> Row.of()),
                wideRow()));
        return all;
    }

    /** Every leaf, nullable and not, which takes several blocks. */
    private static Sample<Row> wideRow() {
        List<Sample<?>> leaves = leaves();
        List<DataTypes.Field> fields = IntStream.range(0, 2 * leaves.size())
                .mapToObj(i -> FIELD("f" + i, leaves.get(i / 2).type.withNullable(i % 2 == 0)))
                .toList();
        return new Sample<>(
                ROW(fields),
                r -> Row.of(IntStream.range(0, fields.size())
                        .mapToObj(i -> i % 2 == 0 && r.nextBoolean()
                                ? null
                                : leaves.get(i / 2).values.apply(r))
                        .toArray()));
    }

    private static <T> Sample<T> leaf(String type, Class<T> javaClass, Function<Random, T> values) {
        return new Sample<>(DataTypes.of(type).bridgedTo(javaClass), values);
    }

    private static Sample<Collection<Integer>> collection(Class<?> declared, Supplier<Collection<Integer>> empty) {
        return new Sample<>(TypeFactory.array(declared, INT()), r -> {
            Collection<Integer> values = empty.get();
            r.ints(r.nextInt(6), -9, 9).forEach(values::add);
            return values;
        });
    }

    private static Sample<Map<Integer, String>> map(Class<?> declared, Supplier<Map<Integer, String>> empty) {
        return new Sample<>(TypeFactory.map(declared, INT(), STRING()), r -> {
            Map<Integer, String> map = empty.get();
            r.ints(r.nextInt(6), -9, 9).forEach(key -> map.put(key, text(r)));
            return map;
        });
    }

    private static double number(Random r) {
        double[] odd = {0.0, -0.0, Double.NaN, Double.NEGATIVE_INFINITY, Double.MIN_VALUE, Double.MAX_VALUE};
        return r.nextInt(4) == 0 ? odd[r.nextInt(odd.length)] : Math.scalb(r.nextGaussian(), r.nextInt(-60, 60));
    }

    private static BigInteger whole(Random r, int maxBits) {
        BigInteger magnitude = new BigInteger(r.nextInt(maxBits + 1), r);
        return r.nextBoolean() ? magnitude : magnitude.negate();
    }

    /** Latin-1, or any chars at all, lone surrogates among them. */
    private static String text(Random r) {
        StringBuilder text = new StringBuilder();
        r.ints(r.nextInt(10) == 0 ? 150 : r.nextInt(8), 0, r.nextBoolean() ? 0x100 : 0x10000)
                .forEach(c -> text.append((char) c));
        return text.toString();
    }

    private static Instant instant(Random r) {
        return Instant.ofEpochSecond(r.nextLong(-5_000_000_000L, 5_000_000_000L), r.nextInt(1_000_000_000));
    }

    private static LocalDateTime dateTime(Random r) {
        return LocalDateTime.ofInstant(instant(r), ZoneOffset.UTC);
    }

    private static ZoneOffset offset(Random r) {
        return ZoneOffset.ofTotalSeconds(r.nextInt(-64_800, 64_801));
    }

    private static ZoneId zone(Random r) {
        return ZoneId.of(ZONES.get(r.nextInt(ZONES.size())));
    }
}
