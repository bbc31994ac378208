package dev.millrace.benchmarks.serializers;

import dev.millrace.benchmarks.handwritten.AccumulatorFormat;
import dev.millrace.benchmarks.handwritten.BidFormat;
import dev.millrace.benchmarks.handwritten.Format;
import dev.millrace.benchmarks.handwritten.OrderFormat;
import dev.millrace.benchmarks.handwritten.ReadingFormat;
import dev.millrace.benchmarks.shapes.Accumulator;
import dev.millrace.benchmarks.shapes.Accumulator_;
import dev.millrace.benchmarks.shapes.Bid;
import dev.millrace.benchmarks.shapes.Bid_;
import dev.millrace.benchmarks.shapes.Order;
import dev.millrace.benchmarks.shapes.Order_;
import dev.millrace.benchmarks.shapes.Reading;
import dev.millrace.benchmarks.shapes.Reading_;
import dev.millrace.types.DataType;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** A class to serialize, with what each contender needs for it. */
record Shape<T>(Class<T> javaClass, DataType<T> type, Format<T> format, Function<Samples, T> sample) {
    static final List<Shape<?>> ALL = List.of(
            new Shape<>(Reading.class, Reading_.TYPE, new ReadingFormat(), Samples::reading),
            new Shape<>(Accumulator.class, Accumulator_.TYPE, new AccumulatorFormat(), Samples::accumulator),
            new Shape<>(Bid.class, Bid_.TYPE, new BidFormat(), Samples::bid),
            new Shape<>(Order.class, Order_.TYPE, new OrderFormat(), Samples::order));

    static Shape<?> named(String name) {
        return ALL.stream().filter(shape -> shape.name().equals(name)).findAny().orElseThrow();
    }

    String name() {
        return javaClass.getSimpleName();
    }

    List<T> values(int count, String alphabet) {
        Samples samples = new Samples(alphabet);
        return Stream.generate(() -> sample.apply(samples)).limit(count).toList();
    }
}
