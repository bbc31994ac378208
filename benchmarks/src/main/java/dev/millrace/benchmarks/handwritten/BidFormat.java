package dev.millrace.benchmarks.handwritten;

import dev.millrace.benchmarks.shapes.Bid;
import java.time.Instant;

public final class BidFormat implements Format<Bid> {
    private static final int FIXED = 36;

    @Override
    public void write(Bid bid, Buffer out) {
        out.ensure(FIXED + Buffer.maxSize(bid.channel()) + Buffer.maxSize(bid.url()) + Buffer.maxSize(bid.extra()));
        Instant time = bid.time();
        int at = out.advance(FIXED);
        out.putLong(at, bid.auction());
        out.putLong(at + 8, bid.bidder());
        out.putLong(at + 16, bid.price());
        out.putLong(at + 24, time.getEpochSecond());
        out.putInt(at + 32, time.getNano());
        out.writeString(bid.channel());
        out.writeString(bid.url());
        out.writeString(bid.extra());
    }

    @Override
    public Bid read(Buffer in) {
        int at = in.advance(FIXED);
        return new Bid(
                in.getLong(at),
                in.getLong(at + 8),
                in.getLong(at + 16),
                Instant.ofEpochSecond(in.getLong(at + 24), in.getInt(at + 32)),
                in.readString(),
                in.readString(),
                in.readString());
    }
}
