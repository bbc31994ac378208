package dev.millrace.spi.codec;

/** Floating-point numbers as keys: there is one zero and one NaN. */
public final class Keys {
    private Keys() {}

    public static int hash(double value) {
        return Double.hashCode(value + 0.0); // adding zero turns -0.0 into 0.0
    }

    public static boolean same(double a, double b) {
        return a == b || (Double.isNaN(a) && Double.isNaN(b));
    }
}
