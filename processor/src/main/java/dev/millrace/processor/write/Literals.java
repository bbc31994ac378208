package dev.millrace.processor.write;

import com.palantir.javapoet.CodeBlock;
import dev.millrace.processor.model.Expr;
import dev.millrace.processor.model.JavaType.Primitive;
import dev.millrace.processor.model.ValueType;

/** Writes the constants of a query. */
final class Literals {
    private Literals() {}

    static CodeBlock write(Expr.Literal literal, TypeConstants types) {
        String text = literal.text();
        ValueType type = literal.type();
        if (text == null) {
            return CodeBlock.of("(($T) null)", Java.name(type));
        } else if (type.javaType().is(String.class)) {
            return CodeBlock.of("$S", text);
        }
        if (!(type.javaType() instanceof Primitive primitive)) {
            return type.isImmutable()
                    ? types.value(type, text)
                    : CodeBlock.of("$L.copy($L)", types.cell(type), types.value(type, text));
        }
        String number = switch (primitive) {
            case LONG -> text + "L";
            case FLOAT -> Float.parseFloat(text) + "f";
            case DOUBLE -> text.contains(".") || text.contains("E") ? text : text + ".0";
            case BYTE, SHORT -> "(" + primitive + ") " + text;
            default -> text;
        };
        return CodeBlock.of(number.matches("[-(].*") ? "($L)" : "$L", number);
    }
}
