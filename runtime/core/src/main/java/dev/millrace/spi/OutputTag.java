package dev.millrace.spi;

import dev.millrace.types.DataType;
import java.io.Serializable;

/**
 * A side output of a process function. The processor generates one for each {@code @SideOutput}.
 *
 * @param owner the canonical name of the function's class
 */
public record OutputTag<T>(String owner, String name, DataType<T> type) implements Serializable {
    @Override
    public String toString() {
        return owner + "." + name;
    }
}
