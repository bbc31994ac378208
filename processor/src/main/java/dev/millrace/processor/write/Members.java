package dev.millrace.processor.write;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import dev.millrace.InvalidValueException;
import dev.millrace.processor.model.Struct;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import javax.lang.model.element.Modifier;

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
                CodeBlock set = CodeBlock.of(
                        setter.isMethod() ? "$L.$L($L)" : "$L.$L = $L", row, setter.name(), values.apply(i));
                code.addStatement(
                        switch (setter.result()) {
                            case IGNORED -> set;
                            case HOLDER -> CodeBlock.of("$L = holder($L, $S)", row, set, setter.name());
                            case RECEIVER -> CodeBlock.of("requireReceiver($L, $L, $S)", row, set, setter.name());
                        });
            }
        }
        return code.build();
    }

    /** The methods that the statements of {@link #set} call, to check what setters return. */
    static List<MethodSpec> resultChecks(Struct struct) {
        List<MethodSpec> methods = new ArrayList<>();
        TypeName row = Java.name(struct.javaType());
        if (hasSetter(struct, Struct.Result.HOLDER)) {
            MethodSpec.Builder holder = MethodSpec.methodBuilder("holder").returns(row);
            if (!struct.javaType().arguments().isEmpty()) {
                holder.addAnnotation(Java.suppress("unchecked"));
            }
            CodeBlock isForeign =
                    CodeBlock.of("result == null || result.getClass() != $L", Java.classLiteral(struct.javaType()));
            methods.add(check(holder, struct, isForeign, "this, or a copy of the same class")
                    .addStatement("return ($T) result", row)
                    .build());
        }
        if (hasSetter(struct, Struct.Result.RECEIVER)) {
            MethodSpec.Builder receiver =
                    MethodSpec.methodBuilder("requireReceiver").addParameter(Object.class, "built");
            methods.add(check(receiver, struct, CodeBlock.of("result != built"), "this")
                    .build());
        }
        return methods;
    }

    private static boolean hasSetter(Struct struct, Struct.Result result) {
        return struct.fields().stream()
                .map(Struct.Field::setter)
                .anyMatch(setter -> setter != null && setter.result() == result);
    }

    private static MethodSpec.Builder check(
            MethodSpec.Builder method, Struct struct, CodeBlock isWrong, String wanted) {
        return method.addModifiers(Modifier.PRIVATE, Modifier.STATIC)
                .addParameter(Object.class, "result")
                .addParameter(String.class, "setter")
                .beginControlFlow("if ($L)", isWrong)
                .addStatement(
                        "throw new $T($S + setter + $S)",
                        InvalidValueException.class,
                        struct.javaType().simpleName() + ".",
                        " may have lost its value. A setter must be void or return " + wanted)
                .endControlFlow();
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
