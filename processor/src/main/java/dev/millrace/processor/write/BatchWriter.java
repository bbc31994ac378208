package dev.millrace.processor.write;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.millrace.processor.model.FunctionModel;
import dev.millrace.processor.model.Signature;
import dev.millrace.processor.model.ValueType;
import dev.millrace.spi.call.BatchMapper;
import dev.millrace.spi.call.Calls;

/** Writes the mapper that gathers the columns of some rows into the arrays of a vectorized function. */
final class BatchWriter {
    private BatchWriter() {}

    static CodeBlock mapper(FunctionModel function, Signature signature, Arguments arguments, TypeName row) {
        return CodeBlock.builder()
                .add(
                        "return new $T($L, row -> $L, rows -> {\n",
                        Java.generic(BatchMapper.class, row, Java.boxed(signature.result())),
                        function.batchSize(),
                        arguments.isSkipped())
                .indent()
                .add(arguments.gather(row))
                .addStatement(
                        "$T[] results = function.eval($L)",
                        Java.name(signature.result()),
                        Java.list(arguments.values()))
                .addStatement("return i -> results[i]")
                .unindent()
                .add("});\n")
                .build();
    }

    /** The body of the bridge, which checks and admits the results of a call. */
    static CodeBlock returning(ValueType result, CodeBlock call, String anArgument, TypeConstants types) {
        CodeBlock.Builder code = CodeBlock.builder()
                .addStatement("$T[] results = $L", Java.name(result), call)
                .addStatement(
                        "$T.requireResults(results == null ? -1 : results.length, $L.length)", Calls.class, anArgument);
        if (result.needsNoAdmission()) {
            return code.addStatement("return results").build();
        }
        // A new array, as the function may keep its own, or have made it of a subclass.
        return code.addStatement(
                        "$T[] admitted = $L",
                        Java.name(result),
                        Java.emptyArray(result.javaType(), CodeBlock.of("results.length")))
                .addStatement("$T.arraycopy(results, 0, admitted, 0, results.length)", System.class)
                .addStatement("return $T.admitAll($L, admitted)", Calls.class, types.type(result))
                .build();
    }
}
