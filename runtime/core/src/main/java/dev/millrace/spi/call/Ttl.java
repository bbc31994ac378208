package dev.millrace.spi.call;

import java.io.Serializable;

/** How the values of a state expire, as {@code @State} declares it. With 0 {@code millis} they never do. */
public record Ttl(long millis, boolean renewOnRead, boolean returnExpired) implements Serializable {}
