package dev.millrace.spi.call;

import java.io.Serializable;

/** How the values of a state expire, as {@code @State} declares it. */
public record Ttl(long millis, boolean renewOnRead, boolean returnExpired) implements Serializable {
    /** Values never expire. */
    public static final Ttl NONE = new Ttl(0, false, false);
}
