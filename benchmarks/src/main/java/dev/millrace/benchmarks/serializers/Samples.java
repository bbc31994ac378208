package dev.millrace.benchmarks.serializers;

import dev.millrace.benchmarks.shapes.Accumulator;
import dev.millrace.benchmarks.shapes.Bid;
import dev.millrace.benchmarks.shapes.Order;
import dev.millrace.benchmarks.shapes.Reading;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Varied values, the same in every run. */
final class Samples {
    private final Random random = new Random(1);
    private final String alphabet;

    /** Values whose strings are made of the given chars. */
    Samples(String alphabet) {
        this.alphabet = alphabet;
    }

    Reading reading() {
        return new Reading(text(8), millis(), random.nextDouble(-20, 50));
    }

    Accumulator accumulator() {
        Accumulator accumulator = new Accumulator();
        accumulator.count = random.nextLong(1, 1_000_000);
        accumulator.sum = accumulator.count * random.nextDouble(10, 20);
        accumulator.min = random.nextDouble(-20, 10);
        accumulator.max = random.nextDouble(20, 50);
        return accumulator;
    }

    Bid bid() {
        return new Bid(
                id(), id(), random.nextLong(100_000), Instant.ofEpochMilli(millis()), text(8), text(60), text(100));
    }

    Order order() {
        List<Order.Line> lines = new ArrayList<>();
        while (lines.size() < 5) {
            lines.add(new Order.Line(text(12), random.nextInt(1, 10), BigDecimal.valueOf(random.nextLong(100_000), 2)));
        }
        Map<String, String> tags = new HashMap<>();
        while (tags.size() < 3) {
            tags.put(text(8), text(12));
        }
        Order.Status[] statuses = Order.Status.values();
        Order.Customer customer = new Order.Customer(id(), text(16), text(24));
        return new Order(id(), statuses[random.nextInt(statuses.length)], customer, lines, tags);
    }

    private long id() {
        return random.nextLong(10_000_000_000L);
    }

    private long millis() {
        return random.nextLong(1_700_000_000_000L, 1_800_000_000_000L);
    }

    /** A string whose length is within a quarter of the mean. */
    private String text(int meanLength) {
        char[] chars = new char[meanLength + random.nextInt(-meanLength / 4, meanLength / 4 + 1)];
        for (int i = 0; i < chars.length; i++) {
            chars[i] = alphabet.charAt(random.nextInt(alphabet.length()));
        }
        return new String(chars);
    }
}
