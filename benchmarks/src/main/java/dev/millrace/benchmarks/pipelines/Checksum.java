package dev.millrace.benchmarks.pipelines;

/** A digest of every key and mean that was emitted, and of their order. */
final class Checksum {
    private long value;

    void add(String id, double mean) {
        value = 31 * value + (id.hashCode() ^ Double.doubleToRawLongBits(mean));
    }

    long value() {
        return value;
    }
}
