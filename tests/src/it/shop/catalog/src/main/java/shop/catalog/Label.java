package shop.catalog;

import dev.millrace.annotations.ScalarFunction;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

@NullMarked
@ScalarFunction
public record Label(String separator) {
    String eval(String name, @Nullable String size) {
        return size == null ? name : name + separator + size;
    }
}
