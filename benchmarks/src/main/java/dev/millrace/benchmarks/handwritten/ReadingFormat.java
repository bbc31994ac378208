package dev.millrace.benchmarks.handwritten;

import dev.millrace.benchmarks.shapes.Reading;

public final class ReadingFormat implements Format<Reading> {
    private static final int FIXED = 16;

    @Override
    public void write(Reading reading, Buffer out) {
        out.ensure(FIXED + Buffer.maxSize(reading.id()));
        int at = out.advance(FIXED);
        out.putLong(at, reading.timestamp());
        out.putDouble(at + 8, reading.temperature());
        out.writeString(reading.id());
    }

    @Override
    public Reading read(Buffer in) {
        int at = in.advance(FIXED);
        return new Reading(in.readString(), in.getLong(at), in.getDouble(at + 8));
    }
}
