package dev.millrace.processor.write;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.WildcardTypeName;
import dev.millrace.processor.model.Shape;
import dev.millrace.processor.model.Signature;
import dev.millrace.processor.model.ValueType;
import dev.millrace.spi.call.Calls;
import java.util.List;
import java.util.stream.IntStream;

/** The columns that an {@code on} method takes, and the code that reads their values from a {@code row}. */
final class Arguments {
    private final Signature signature;
    private final List<String> columns;
    private final List<String> values;

    Arguments(Signature signature, Locals locals) {
        this.signature = signature;
        this.columns = signature.parameters().stream()
                .map(parameter -> locals.next(parameter.name()))
                .toList();
        this.values =
                columns.stream().map(column -> locals.next(column + "Value")).toList();
    }

    List<ParameterSpec> parameters(TypeName row) {
        return positions()
                .mapToObj(i -> {
                    ValueType type = typeOf(i);
                    ColumnKind kind = ColumnKind.passing(type.javaType());
                    boolean hasSubtypes = type.shape() instanceof Shape.Union
                            || !type.javaType().equals(type.javaType().erased());
                    TypeName value = kind != ColumnKind.OTHER
                            ? Java.anything()
                            : hasSubtypes ? WildcardTypeName.subtypeOf(Java.boxed(type)) : Java.boxed(type);
                    TypeName column = Java.generic(kind.javaClass, row, value);
                    return ParameterSpec.builder(
                                    signature.isRest(i) ? ArrayTypeName.of(column) : column, columns.get(i))
                            .build();
                })
                .toList();
    }

    /** The checks that javac cannot make: to it, one number that carries a time is like another. */
    CodeBlock checkUnits(String function, TypeConstants types) {
        CodeBlock.Builder code = CodeBlock.builder();
        positions()
                .filter(i -> typeOf(i).isTimeInNumber())
                .forEach(i -> code.addStatement(
                        "$T.requireUnit($S, $L, $L)",
                        Calls.class,
                        function + "(" + signature.parameter(i).name() + ")",
                        types.type(typeOf(i)),
                        columns.get(i)));
        return code.build();
    }

    /** The variables that {@link #read} declares. */
    List<CodeBlock> values() {
        return values.stream().map(value -> CodeBlock.of("$L", value)).toList();
    }

    /** Reads each value, and runs {@code skip} at a NULL that its parameter cannot take. */
    CodeBlock read(String skip) {
        CodeBlock.Builder code = CodeBlock.builder();
        positions().forEach(i -> {
            ValueType type = typeOf(i);
            String column = columns.get(i);
            String value = values.get(i);
            if (signature.isRest(i)) {
                code.addStatement(
                                "$T[] $L = $L",
                                Java.name(type),
                                value,
                                Java.emptyArray(type.javaType(), CodeBlock.of("$L.length", column)))
                        .beginControlFlow("for (int i = 0; i < $L.length; i++)", column)
                        .add(read(type, column + "[i]", CodeBlock.of("$L[i]", value), skip))
                        .endControlFlow();
            } else {
                code.add(read(type, column, CodeBlock.of("$T $L", Java.name(type), value), skip));
            }
        });
        return code.build();
    }

    private static CodeBlock read(ValueType type, String column, CodeBlock target, String skip) {
        CodeBlock.Builder code = CodeBlock.builder();
        if (!type.isNullable()) {
            code.beginControlFlow("if ($L.isNull(row))", column)
                    .addStatement("$L", skip)
                    .endControlFlow();
        }
        return code.addStatement("$L = $L", target, value(type, column)).build();
    }

    private static CodeBlock value(ValueType type, String column) {
        ColumnKind kind = ColumnKind.passing(type.javaType());
        CodeBlock value = CodeBlock.of("$L.$L(row)", column, kind.getter());
        return type.isNullable() && kind != ColumnKind.OTHER
                ? CodeBlock.of("$L.isNull(row) ? null : $L", column, value)
                : value;
    }

    /** Reads the values of a batch, in which no row is skipped, into one array for each parameter. */
    CodeBlock gather(TypeName row) {
        CodeBlock.Builder code = CodeBlock.builder();
        positions()
                .forEach(i -> code.addStatement(
                        "$T[] $L = $L",
                        Java.name(typeOf(i)),
                        values.get(i),
                        Java.emptyArray(typeOf(i).javaType(), CodeBlock.of("rows.size()"))));
        code.beginControlFlow("for (int i = 0; i < rows.size(); i++)").addStatement("$T row = rows.get(i)", row);
        positions().forEach(i -> code.addStatement("$L[i] = $L", values.get(i), value(typeOf(i), columns.get(i))));
        return code.endControlFlow().build();
    }

    /** The test for a NULL that its parameter cannot take. */
    CodeBlock isSkipped() {
        List<CodeBlock> tests = positions()
                .filter(i -> !typeOf(i).isNullable())
                .mapToObj(i -> CodeBlock.of("$L.isNull(row)", columns.get(i)))
                .toList();
        return tests.isEmpty() ? CodeBlock.of("false") : CodeBlock.join(tests, " || ");
    }

    private ValueType typeOf(int position) {
        return signature.parameter(position).type();
    }

    /** The type of a result that is NULL whenever the call is skipped. */
    CodeBlock nullableIfSkipped(CodeBlock type) {
        CodeBlock result = type;
        for (int i : positions().filter(i -> !typeOf(i).isNullable()).toArray()) {
            result = CodeBlock.of("$T.nullableWith($L, $L)", Calls.class, result, columns.get(i));
        }
        return result;
    }

    private IntStream positions() {
        return IntStream.range(0, columns.size());
    }
}
