package dev.millrace.benchmarks.handwritten;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A growing array and a position in it. Only {@link #ensure} checks the capacity. */
public final class Buffer {
    private static final VarHandle CHAR = view(char[].class);
    private static final VarHandle INT = view(int[].class);
    private static final VarHandle LONG = view(long[].class);
    private static final VarHandle DOUBLE = view(double[].class);

    private byte[] bytes = new byte[0];
    private int position;

    private static VarHandle view(Class<?> arrayClass) {
        return MethodHandles.byteArrayViewVarHandle(arrayClass, ByteOrder.LITTLE_ENDIAN);
    }

    /** The most bytes that {@link #writeString} can need. */
    static int maxSize(String value) {
        return Integer.BYTES + Character.BYTES * value.length();
    }

    public void rewind() {
        position = 0;
    }

    void ensure(int length) {
        if (length > bytes.length - position) {
            bytes = Arrays.copyOf(bytes, 2 * (position + length));
        }
    }

    /** Passes over {@code length} bytes and returns their offset. */
    int advance(int length) {
        int at = position;
        position = at + length;
        return at;
    }

    void putInt(int at, int value) {
        INT.set(bytes, at, value);
    }

    int getInt(int at) {
        return (int) INT.get(bytes, at);
    }

    void putLong(int at, long value) {
        LONG.set(bytes, at, value);
    }

    long getLong(int at) {
        return (long) LONG.get(bytes, at);
    }

    void putDouble(int at, double value) {
        DOUBLE.set(bytes, at, value);
    }

    double getDouble(int at) {
        return (double) DOUBLE.get(bytes, at);
    }

    /** Writes the length and Latin-1, or if that cannot hold every char, the negated length and UTF-16. */
    @SuppressWarnings("deprecation") // copies Latin-1 with no array between
    void writeString(String value) {
        int length = value.length();
        for (int i = 0; i < length; i++) {
            if (value.charAt(i) > 0xFF) {
                writeUtf16(value);
                return;
            }
        }
        int at = advance(Integer.BYTES + length);
        putInt(at, length);
        value.getBytes(0, length, bytes, at + Integer.BYTES);
    }

    @SuppressWarnings("deprecation") // the cheapest constructor for Latin-1
    String readString() {
        int length = getInt(advance(Integer.BYTES));
        return length >= 0 ? new String(bytes, 0, advance(length), length) : readUtf16(-length);
    }

    private void writeUtf16(String value) {
        putInt(advance(Integer.BYTES), -value.length());
        for (int i = 0; i < value.length(); i++) {
            CHAR.set(bytes, advance(Character.BYTES), value.charAt(i));
        }
    }

    private String readUtf16(int length) {
        char[] chars = new char[length];
        for (int i = 0; i < length; i++) {
            chars[i] = (char) CHAR.get(bytes, advance(Character.BYTES));
        }
        return new String(chars);
    }
}
