package dev.millrace.benchmarks.shapes;

import dev.millrace.annotations.Structured;
import java.time.Instant;

/** Mostly text. */
@Structured
public record Bid(long auction, long bidder, long price, Instant time, String channel, String url, String extra) {}
