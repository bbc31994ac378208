package dev.millrace.types.internal;

import dev.millrace.InvalidValueException;
import dev.millrace.spi.codec.Codec;
import dev.millrace.spi.codec.Deferred;
import dev.millrace.spi.codec.Input;
import dev.millrace.spi.codec.Output;
import dev.millrace.types.DataType;
import java.util.function.Function;

/**
 * A class within itself. Only such a value can nest without bound, so this is where depth is counted: a cycle, a long
 * chain or damaged bytes then end in an exception before they exhaust the stack.
 */
public record RecursiveCodec<T>(Deferred<? extends DataType<?>> target, boolean isImmutable) implements Codec<T> {
    /** How often a value may pass through a recursive reference on the way to its deepest part. */
    public static final int MAX_DEPTH = 256;

    private static final ThreadLocal<int[]> DEPTH = ThreadLocal.withInitial(() -> new int[1]);

    @SuppressWarnings("unchecked") // the target is the type of T
    private <R> R deeper(Function<Codec<T>, R> work) {
        int[] depth = DEPTH.get();
        if (depth[0] == MAX_DEPTH) {
            throw new InvalidValueException("a " + target.get().javaClass().getSimpleName()
                    + " contains itself, or nests more than " + MAX_DEPTH + " levels deep");
        }
        depth[0]++;
        try {
            return work.apply((Codec<T>) target.get().cell().codec());
        } finally {
            depth[0]--;
        }
    }

    @Override
    public void write(T value, Output out) {
        deeper(codec -> {
            codec.write(value, out);
            return out;
        });
    }

    @Override
    public T read(Input in) {
        return deeper(codec -> codec.read(in));
    }

    @Override
    public T copy(T value) {
        return isImmutable ? value : deeper(codec -> codec.copy(value));
    }

    @Override
    public int hash(T value) {
        return deeper(codec -> codec.hash(value));
    }

    @Override
    public boolean same(T a, T b) {
        return deeper(codec -> codec.same(a, b));
    }

    /** Always, so that a value that is too deep is refused where it enters. */
    @Override
    public boolean isConstrained() {
        return true;
    }

    @Override
    public T conform(T value) {
        return deeper(codec -> codec.conform(value));
    }

    @Override
    public String format(T value) {
        return deeper(codec -> codec.format(value));
    }
}
