package dev.millrace.benchmarks.handwritten;

import dev.millrace.benchmarks.shapes.Accumulator;

public final class AccumulatorFormat implements Format<Accumulator> {
    private static final int FIXED = 32;

    @Override
    public void write(Accumulator accumulator, Buffer out) {
        out.ensure(FIXED);
        int at = out.advance(FIXED);
        out.putLong(at, accumulator.count);
        out.putDouble(at + 8, accumulator.sum);
        out.putDouble(at + 16, accumulator.min);
        out.putDouble(at + 24, accumulator.max);
    }

    @Override
    public Accumulator read(Buffer in) {
        int at = in.advance(FIXED);
        Accumulator accumulator = new Accumulator();
        accumulator.count = in.getLong(at);
        accumulator.sum = in.getDouble(at + 8);
        accumulator.min = in.getDouble(at + 16);
        accumulator.max = in.getDouble(at + 24);
        return accumulator;
    }
}
