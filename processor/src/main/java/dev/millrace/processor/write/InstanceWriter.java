package dev.millrace.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.millrace.function.Collector;
import dev.millrace.function.RetractableCollector;
import dev.millrace.processor.model.FunctionKind;
import dev.millrace.processor.model.FunctionModel;
import dev.millrace.processor.model.JavaType;
import dev.millrace.processor.model.Origin;
import dev.millrace.processor.model.Signature;
import dev.millrace.processor.model.UserFunction.Hook;
import dev.millrace.processor.model.ValueType;
import dev.millrace.spi.call.Calls;
import dev.millrace.types.DataType;
import dev.millrace.types.TypeFactory;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Modifier;

/**
 * Writes {@code X_.Instance}, through which every call into a function goes. It copies mutable arguments, admits
 * results and names the function in a failure. It also lets a pipeline in any package reach the function, which is why
 * it gives an accumulator as an Object.
 */
final class InstanceWriter {
    private final FunctionModel function;
    private final TypeConstants types;
    private final LifecycleWriter lifecycle;
    private final TypeSpec.Builder instance;

    InstanceWriter(FunctionModel function, TypeConstants types) {
        this.function = function;
        this.types = types;
        this.lifecycle = new LifecycleWriter(function);
        this.instance = lifecycle.instance(nameOf(function.origin()), List.of(), CodeBlock.of(""));
    }

    static ClassName nameOf(Origin function) {
        return Java.className(function.generated()).nestedClass("Instance");
    }

    TypeSpec write() {
        instance.addJavadoc("An open function. Generated code calls this.\n")
                .addModifiers(Modifier.PUBLIC)
                .addMethod(resultTypes());
        for (Signature signature : function.signatures()) {
            instance.addMethod(bridge(function.kind().method(), signature));
            if (signature.isRetractable()) {
                instance.addMethod(bridge("retract", signature));
            }
        }
        if (function.kind().accumulates()) {
            addAccumulatorMethods(
                    function.requireAccumulator(), function.signatures().get(0).result());
        }
        return instance.build();
    }

    private MethodSpec resultTypes() {
        TypeName anyType = Java.generic(DataType.class, Java.anything());
        return method("resultTypes", Java.generic(List.class, anyType))
                .addModifiers(Modifier.STATIC)
                .addStatement(
                        "return $T.of($L)",
                        List.class,
                        Java.list(function.signatures().stream()
                                .map(signature -> types.type(signature.result()))
                                .toList()))
                .build();
    }

    private MethodSpec bridge(String name, Signature signature) {
        boolean isScalar = function.kind() == FunctionKind.SCALAR;
        MethodSpec.Builder method = method(
                name,
                !isScalar ? TypeName.VOID : Java.name(batched(signature.result().javaType())));
        Locals locals = new Locals("function", "accumulator", "out", "thrown", "results", "admitted")
                .avoiding(function.origin().holder());
        List<ParameterSpec> parameters = new ArrayList<>();
        List<CodeBlock> arguments = new ArrayList<>();
        for (int i = 0; i < signature.parameters().size(); i++) {
            String parameter = locals.next(signature.parameter(i).name());
            parameters.add(ParameterSpec.builder(Java.name(batched(signature.javaType(i))), parameter)
                    .build());
            arguments.add(argument(signature.parameter(i), signature.isRest(i) || function.isVectorized(), parameter));
        }
        if (function.kind().accumulates()) {
            parameters.add(0, ParameterSpec.builder(Object.class, "accumulator").build());
            arguments.add(0, accumulator());
        } else if (!isScalar) {
            parameters.add(
                    signature.collectorAt(),
                    ParameterSpec.builder(Java.generic(Collector.class, Java.boxed(signature.result())), "out")
                            .build());
            arguments.add(signature.collectorAt(), admitting(signature.result()));
        }
        CodeBlock call = CodeBlock.of("function.$L($L)", name, Java.list(arguments));
        CodeBlock body = function.isVectorized()
                ? BatchWriter.returning(
                        signature.result(), call, parameters.get(0).name(), types)
                : isScalar ? returning(signature.result(), call) : statement("$L", call);
        return method.addParameters(parameters)
                .addCode(lifecycle.guarded(name, body))
                .build();
    }

    private JavaType batched(JavaType type) {
        return function.isVectorized() ? new JavaType.Array(type) : type;
    }

    private CodeBlock argument(Signature.Parameter parameter, boolean isArray, String name) {
        ValueType type = parameter.type();
        if (type.needsNoAdmission() || (type.isImmutable() && !parameter.isHinted())) {
            return CodeBlock.of("$L", name);
        } else if (isArray) {
            return CodeBlock.of(
                    "$T.$L($L, $L)",
                    Calls.class,
                    parameter.isHinted() ? "admitAll" : "copyAll",
                    types.type(type),
                    name);
        } else if (type.isPrimitive()) { // Unboxed, or Java might choose another overload.
            return CodeBlock.of("($T) $L.admit($L)", Java.name(type), types.type(type), name);
        }
        return parameter.isHinted()
                ? CodeBlock.of("$L.admit($L)", types.type(type), name)
                : CodeBlock.of("$L.copy($L)", types.cell(type), name);
    }

    private void addAccumulatorMethods(ValueType accumulator, ValueType result) {
        CodeBlock created = function.has(Hook.CREATE_ACCUMULATOR)
                ? CodeBlock.of(
                        "$L.admit($T.created(function.createAccumulator()))", types.type(accumulator), Calls.class)
                : CodeBlock.of("new $T()", Java.name(accumulator));
        instance.addMethod(method("accumulatorType", Java.generic(DataType.class, ClassName.OBJECT))
                .addModifiers(Modifier.STATIC)
                .addStatement("return $T.retyped($L)", TypeFactory.class, types.type(accumulator))
                .build());
        instance.addMethod(method("createAccumulator", ClassName.OBJECT)
                .addCode(lifecycle.guarded("createAccumulator", statement("return $L", created)))
                .build());
        if (function.kind() == FunctionKind.AGGREGATE) {
            instance.addMethod(method("getValue", Java.name(result))
                    .addParameter(Object.class, "accumulator")
                    .addCode(lifecycle.guarded(
                            "getValue", returning(result, CodeBlock.of("function.getValue($L)", accumulator()))))
                    .build());
        } else {
            String emit = function.has(Hook.EMIT_UPDATE_WITH_RETRACT) ? "emitUpdateWithRetract" : "emitValue";
            instance.addMethod(method("emit", TypeName.VOID)
                    .addParameter(Object.class, "accumulator")
                    .addParameter(Java.generic(RetractableCollector.class, Java.boxed(result)), "out")
                    .addCode(lifecycle.guarded(
                            emit, statement("function.$L($L, $L)", emit, accumulator(), admitting(result))))
                    .build());
        }
        if (function.has(Hook.MERGE)) {
            TypeName others = Java.generic(Iterable.class, Java.name(accumulator));
            instance.addMethod(method("merge", TypeName.VOID)
                    .addAnnotation(Java.suppress("unchecked"))
                    .addParameter(Object.class, "accumulator")
                    .addParameter(Java.generic(Iterable.class, Java.anything()), "others")
                    .addCode(lifecycle.guarded(
                            "merge", statement("function.merge($L, ($T) others)", accumulator(), others)))
                    .build());
        }
        if (!accumulator.javaType().equals(accumulator.javaType().erased())) {
            instance.addAnnotation(Java.suppress("unchecked"));
        }
    }

    private CodeBlock accumulator() {
        return CodeBlock.of("($T) accumulator", Java.name(function.requireAccumulator()));
    }

    private CodeBlock admitting(ValueType result) {
        return CodeBlock.of("$T.admitting($L, out)", Calls.class, types.type(result));
    }

    private CodeBlock returning(ValueType result, CodeBlock call) {
        return result.needsNoAdmission()
                ? statement("return $L", call)
                : statement("return $L.admit($L)", types.type(result), call);
    }

    private static MethodSpec.Builder method(String name, TypeName result) {
        return MethodSpec.methodBuilder(name).addModifiers(Modifier.PUBLIC).returns(result);
    }

    private static CodeBlock statement(String format, Object... arguments) {
        return CodeBlock.builder().addStatement(format, arguments).build();
    }
}
