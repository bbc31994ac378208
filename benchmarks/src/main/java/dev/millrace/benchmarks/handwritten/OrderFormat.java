package dev.millrace.benchmarks.handwritten;

import dev.millrace.benchmarks.shapes.Order;
import dev.millrace.benchmarks.shapes.Order.Customer;
import dev.millrace.benchmarks.shapes.Order.Line;
import dev.millrace.benchmarks.shapes.Order.Status;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

public final class OrderFormat implements Format<Order> {
    private static final int ORDER_FIXED = 28;
    private static final int LINE_FIXED = 12;
    private static final int PRICE_SCALE = 2;
    private static final Status[] STATUSES = Status.values();

    @Override
    @SuppressWarnings("EnumOrdinal") // the bytes do not outlive the JVM
    public void write(Order order, Buffer out) {
        Customer customer = order.customer();
        out.ensure(ORDER_FIXED + Buffer.maxSize(customer.name()) + Buffer.maxSize(customer.email()));
        int at = out.advance(ORDER_FIXED);
        out.putLong(at, order.id());
        out.putLong(at + 8, customer.id());
        out.putInt(at + 16, order.status().ordinal());
        out.putInt(at + 20, order.lines().size());
        out.putInt(at + 24, order.tags().size());
        out.writeString(customer.name());
        out.writeString(customer.email());
        for (Line line : order.lines()) {
            writeLine(line, out);
        }
        for (Map.Entry<String, String> tag : order.tags().entrySet()) {
            out.ensure(Buffer.maxSize(tag.getKey()) + Buffer.maxSize(tag.getValue()));
            out.writeString(tag.getKey());
            out.writeString(tag.getValue());
        }
    }

    private static void writeLine(Line line, Buffer out) {
        out.ensure(LINE_FIXED + Buffer.maxSize(line.product()));
        int at = out.advance(LINE_FIXED);
        out.putInt(at, line.quantity());
        out.putLong(at + 4, line.price().scaleByPowerOfTen(PRICE_SCALE).longValueExact());
        out.writeString(line.product());
    }

    @Override
    public Order read(Buffer in) {
        int at = in.advance(ORDER_FIXED);
        return new Order(
                in.getLong(at),
                STATUSES[in.getInt(at + 16)],
                new Customer(in.getLong(at + 8), in.readString(), in.readString()),
                readLines(in.getInt(at + 20), in),
                readTags(in.getInt(at + 24), in));
    }

    private static List<Line> readLines(int count, Buffer in) {
        List<Line> lines = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            int at = in.advance(LINE_FIXED);
            lines.add(new Line(in.readString(), in.getInt(at), BigDecimal.valueOf(in.getLong(at + 4), PRICE_SCALE)));
        }
        return lines;
    }

    private static Map<String, String> readTags(int count, Buffer in) {
        Map<String, String> tags = new HashMap<>((4 * count + 2) / 3);
        for (int i = 0; i < count; i++) {
            tags.put(in.readString(), in.readString());
        }
        return tags;
    }
}
