package dev.millrace.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.millrace.processor.model.FunctionModel;
import dev.millrace.processor.model.JavaType;
import dev.millrace.spi.OperatorContext;
import dev.millrace.spi.call.Instantiator;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Modifier;

/** Writes the {@code X_} of a function: {@code of} for each constructor, and {@code on} for each overload. */
final class FunctionWriter {
    private final FunctionModel function;
    private final TypeConstants types;
    private final ClassName self;
    private final TypeName user;

    FunctionWriter(FunctionModel function, TypeConstants types) {
        this.function = function;
        this.types = types;
        this.self = Java.className(function.origin().generated());
        this.user = Java.name(function.origin().annotated());
    }

    TypeSpec.Builder write() {
        TypeName instantiator = Java.generic(Instantiator.class, user);
        return TypeSpec.classBuilder(self)
                .addJavadoc(
                        "{@link $T} with the arguments of its constructor. Each operator that calls it creates its own.\n",
                        user)
                .addSuperinterface(Serializable.class)
                .addField(Java.serialVersion())
                .addField(instantiator, "instantiator", Modifier.PRIVATE, Modifier.FINAL)
                .addMethod(MethodSpec.constructorBuilder()
                        .addModifiers(Modifier.PRIVATE)
                        .addParameter(instantiator, "instantiator")
                        .addStatement("this.instantiator = instantiator")
                        .build())
                .addMethods(function.constructors().stream().map(this::of).toList())
                .addMethods(new CallWriter(function, types).write())
                .addMethod(open())
                .addType(new InstanceWriter(function, types).write());
    }

    private MethodSpec of(FunctionModel.Constructor constructor) {
        MethodSpec.Builder of = MethodSpec.methodBuilder("of")
                .addJavadoc("The function that this constructor creates.\n")
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                .returns(self);
        Locals locals = new Locals();
        List<CodeBlock> arguments = new ArrayList<>();
        for (JavaType type : constructor.types()) {
            String name = locals.next(constructor.names().get(arguments.size()));
            of.addParameter(Java.name(type), name);
            arguments.add(CodeBlock.of("$L", name));
            if (constructor.isVarargs()
                    && arguments.size() == constructor.types().size()
                    && !type.equals(type.erased())) {
                of.addAnnotation(SafeVarargs.class).addAnnotation(Java.suppress("varargs"));
            }
        }
        return of.varargs(constructor.isVarargs())
                .addStatement("return new $T(() -> new $T($L))", self, user, Java.list(arguments))
                .build();
    }

    private MethodSpec open() {
        ClassName instance = InstanceWriter.nameOf(function.origin());
        return MethodSpec.methodBuilder("open")
                .addJavadoc("Creates and opens the function. Generated code calls this.\n")
                .addModifiers(Modifier.PUBLIC)
                .returns(instance)
                .addParameter(OperatorContext.class, "context")
                .addStatement("return new $T(instantiator, context)", instance)
                .build();
    }
}
