package dev.millrace.processor.read;

import dev.millrace.annotations.ConvertWith;
import dev.millrace.annotations.TypeHint;
import dev.millrace.processor.diagnostics.Problem;
import dev.millrace.processor.diagnostics.Trail;
import java.util.List;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.VariableElement;
import org.jspecify.annotations.Nullable;

/** Rejects a hint or a converter that is on the way in or out of a field, and not on the field, where it is read. */
final class StrayAnnotations {
    private StrayAnnotations() {}

    static void checkAccessor(Member<VariableElement> field, Member<ExecutableElement> method, Trail trail) {
        if (method.parameters().size() == 1) {
            Member<VariableElement> parameter = method.parameters().get(0);
            check(field, parameter, trail);
            if (isAlike(field, parameter, trail)) {
                // What is written before a setter is meant for its value.
                checkDeclaration(field, method, trail.then(method.element()));
            }
        } else if (method.parameters().isEmpty() && !method.returnsVoid()) {
            check(field, method, trail);
        }
    }

    /** Checks a getter or a parameter. It may repeat what the field has, as those of a record do. */
    static void check(Member<VariableElement> field, Member<?> other, Trail trail) {
        if (!isAlike(field, other, trail)) {
            return;
        }
        Trail here = trail.then(other.element());
        List<TypeUse> read = field.type(trail).flatten().toList();
        List<TypeUse> ignored = other.type(here).flatten().toList();
        for (int i = 0; i < Math.min(read.size(), ignored.size()); i++) {
            requireRepeated(field, read.get(i).hint(), ignored.get(i).hint(), here);
        }
        checkConverters(field, other, here);
    }

    private static void checkDeclaration(Member<VariableElement> field, Member<?> other, Trail here) {
        requireRepeated(
                field,
                field.type(here).hint(),
                Mirrors.text(other.element(), TypeHint.class, here).orElse(null),
                here);
        checkConverters(field, other, here);
    }

    private static void requireRepeated(
            Member<VariableElement> field, @Nullable String read, @Nullable String ignored, Trail here) {
        if (ignored != null && (read == null || !Hints.parse(ignored, here).equals(Hints.parse(read, here)))) {
            throw here.reject(Problem.STRAY_ANNOTATION, TypeHint.class.getSimpleName(), field.name());
        }
    }

    private static void checkConverters(Member<VariableElement> field, Member<?> other, Trail here) {
        if (!Mirrors.classes(field.element(), ConvertWith.class, "value", here)
                .containsAll(Mirrors.classes(other.element(), ConvertWith.class, "value", here))) {
            throw here.reject(Problem.STRAY_ANNOTATION, ConvertWith.class.getSimpleName(), field.name());
        }
    }

    private static boolean isAlike(Member<VariableElement> field, Member<?> other, Trail trail) {
        return field.type(trail).javaType().equals(other.type(trail).javaType());
    }
}
