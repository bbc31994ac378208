package dev.millrace.processor;

import dev.millrace.processor.diagnostics.Problem;
import dev.millrace.processor.diagnostics.Trail;
import dev.millrace.processor.read.Mirrors;
import dev.millrace.spi.ProcessedFrom;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;

/** The runtime that the user compiles against, which need not be the one on the processor path. */
final class RuntimeLibrary {
    private RuntimeLibrary() {}

    /** Rejects a class whose generated code would not find what it calls. */
    static void require(Elements elements, TypeElement annotated) {
        TypeElement marker = Mirrors.lookUp(elements, annotated, ProcessedFrom.class.getName());
        if (marker == null) {
            throw Trail.from(annotated).reject(Problem.NO_RUNTIME, "missing");
        }
        if (ElementFilter.fieldsIn(marker.getEnclosedElements()).stream()
                .noneMatch(field ->
                        field.getConstantValue() instanceof Integer level && level >= ProcessedFrom.RUNTIME_LEVEL)) {
            throw Trail.from(annotated).reject(Problem.NO_RUNTIME, "older than the processor");
        }
    }
}
