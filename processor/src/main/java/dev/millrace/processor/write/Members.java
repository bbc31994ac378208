package dev.millrace.processor.write;

import com.palantir.javapoet.CodeBlock;
import dev.millrace.processor.model.Struct;
import java.util.function.IntFunction;

/** The code that reads the fields of a class, and that builds a value from them. */
final class Members {
    private Members() {}

    static CodeBlock get(Object row, Struct.Field field) {
        return CodeBlock.of(
                field.getter().isMethod() ? "$L.$L()" : "$L.$L",
                row,
                field.getter().name());
    }

    /** A call of the constructor. Each value must have the very type of its field, as there may be overloads. */
    static CodeBlock construct(Struct struct, IntFunction<CodeBlock> values) {
        return CodeBlock.of(
                "new $T($L)",
                Java.name(struct.javaType()),
                Java.list(struct.constructor().stream().map(values::apply).toList()));
    }

    /** The statements that set those of the fields from {@code first} to {@code end} that can be set. */
    static CodeBlock set(Struct struct, String row, int first, int end, IntFunction<CodeBlock> values) {
        CodeBlock.Builder code = CodeBlock.builder();
        for (int i = first; i < end; i++) {
            Struct.Member setter = struct.fields().get(i).setter();
            if (setter != null) {
                code.addStatement(setter.isMethod() ? "$L.$L($L)" : "$L.$L = $L", row, setter.name(), values.apply(i));
            }
        }
        return code.build();
    }

    /** The statements that build and return a value. */
    static CodeBlock build(Struct struct, IntFunction<CodeBlock> values) {
        CodeBlock setters = set(struct, "built", 0, struct.fields().size(), values);
        if (setters.isEmpty()) {
            return CodeBlock.builder()
                    .addStatement("return $L", construct(struct, values))
                    .build();
        }
        return CodeBlock.builder()
                .addStatement("$T built = $L", Java.name(struct.javaType()), construct(struct, values))
                .add(setters)
                .addStatement("return built")
                .build();
    }
}
