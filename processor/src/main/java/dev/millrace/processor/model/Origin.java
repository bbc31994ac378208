package dev.millrace.processor.model;

import java.util.List;

/** An annotated class, and the class that is generated for it. */
public record Origin(JavaType.Declared annotated, JavaType.Declared generated, boolean isPublic) {
    /** What the name of the class that holds the data types adds to the generated name. */
    public static final String HOLDER_SUFFIX = "Types";

    /** The package-private class that holds the data types and their codecs. */
    public JavaType.Declared holder() {
        return new JavaType.Declared(
                generated.packageName(), List.of(generated.simpleName() + HOLDER_SUFFIX), List.of());
    }
}
