package shop.catalog;

import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/** Not annotated for Millrace, so each module that stores one generates its serializer. */
@NullMarked
public record Product(String name, @Nullable String size, Price price) {}
