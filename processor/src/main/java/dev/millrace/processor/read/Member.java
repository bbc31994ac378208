package dev.millrace.processor.read;

import dev.millrace.annotations.TypeHint;
import dev.millrace.processor.diagnostics.Problem;
import dev.millrace.processor.diagnostics.Trail;
import dev.millrace.processor.model.JavaType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.type.WildcardType;

/**
 * A declaration as one class sees it, that is, with what that class makes of the type variables in it.
 *
 * @param bindings by name, as ecj has another element for a variable wherever it is annotated
 */
record Member<E extends Element>(E element, Map<String, TypeUse> bindings, ClassFiles files) {
    private static final int MAX_TYPE_SIZE = 1000;

    /** The class of a type, with the arguments of that type. */
    static Member<TypeElement> of(TypeUse use, ClassFiles files) {
        Map<String, TypeUse> bindings = new HashMap<>();
        for (int i = 0; i < use.parts().size(); i++) {
            bindings.put(
                    Mirrors.name(use.requireElement().getTypeParameters().get(i)),
                    use.parts().get(i));
        }
        return new Member<>(use.requireElement(), bindings, files);
    }

    /** A declaration within this one. */
    <F extends Element> Member<F> enter(F inner) {
        return new Member<>(inner, bindings, files);
    }

    String name() {
        return Mirrors.name(element);
    }

    List<Member<VariableElement>> parameters() {
        return ((ExecutableElement) element)
                .getParameters().stream().map(this::<VariableElement>enter).toList();
    }

    List<JavaType> parameterTypes(Trail trail) {
        return parameters().stream()
                .map(parameter -> parameter.type(trail).javaType())
                .toList();
    }

    boolean returnsVoid() {
        return ((ExecutableElement) element).getReturnType().getKind() == TypeKind.VOID;
    }

    /** The type of a field or a parameter, or the result of a method that is not void. */
    TypeUse type(Trail trail) {
        TypeUse use =
                use(element instanceof ExecutableElement method ? method.getReturnType() : element.asType(), trail);
        boolean nullable = !(use.javaType() instanceof JavaType.Primitive)
                && Nullness.stated(element).orElse(use.nullable());
        return use.withNullable(nullable)
                .hinted(Mirrors.text(element, TypeHint.class, trail).orElse(null), trail);
    }

    /** A type that is written in this declaration. */
    TypeUse use(TypeMirror mirror, Trail trail) {
        return use(mirror, "", trail);
    }

    /** The superclass of a class, and then its interfaces. Class files number them from -1. */
    Stream<TypeUse> supertypes(Trail trail) {
        TypeElement type = (TypeElement) element;
        return IntStream.range(
                        type.getSuperclass().getKind() == TypeKind.NONE ? 0 : -1,
                        type.getInterfaces().size())
                .mapToObj(i ->
                        use(i < 0 ? type.getSuperclass() : type.getInterfaces().get(i), i + ":", trail));
    }

    private TypeUse use(TypeMirror mirror, String path, Trail trail) {
        TypeUse use = annotated(mirror, path, trail);
        if (use.flatten().count() > MAX_TYPE_SIZE) {
            throw trail.reject(Problem.TOO_LARGE, "The type has more than " + MAX_TYPE_SIZE + " type arguments");
        }
        return use;
    }

    /** The type at a path, in the form that class files give to one, within a type of this declaration. */
    private TypeUse annotated(TypeMirror mirror, String path, Trail trail) {
        TypeUse use = plain(mirror, path, trail);
        List<ClassFiles.Note> notes = files.notes(element, path);
        boolean inherits = mirror.getKind() == TypeKind.TYPEVAR || mirror.getKind() == TypeKind.WILDCARD;
        boolean nullable = !mirror.getKind().isPrimitive()
                && Nullness.stated(mirror)
                        .or(() -> Nullness.stated(
                                notes.stream().map(ClassFiles.Note::annotation).toList()))
                        .orElseGet(() -> inherits ? use.nullable() : !Nullness.isMarked(element));
        Optional<String> hint = Mirrors.text(mirror, TypeHint.class, trail)
                .or(() -> notes.stream()
                        .filter(note -> note.annotation().equals(TypeHint.class.getName()))
                        .findFirst()
                        .map(ClassFiles.Note::text));
        return use.withNullable(nullable).hinted(hint.orElse(null), trail);
    }

    private TypeUse plain(TypeMirror mirror, String path, Trail trail) {
        return switch (mirror.getKind()) {
            case DECLARED -> {
                List<? extends TypeMirror> arguments = ((DeclaredType) mirror).getTypeArguments();
                yield TypeUse.of(
                        (TypeElement) ((DeclaredType) mirror).asElement(),
                        IntStream.range(0, arguments.size())
                                .mapToObj(i -> annotated(arguments.get(i), path + i + ";", trail))
                                .toList());
            }
            case ARRAY -> array(annotated(((ArrayType) mirror).getComponentType(), path + "[", trail));
            case WILDCARD -> wildcard((WildcardType) mirror, path, trail);
            case TYPEVAR -> variable(Mirrors.name(((TypeVariable) mirror).asElement()));
            case BOOLEAN, CHAR, BYTE, SHORT, INT, LONG, FLOAT, DOUBLE ->
                new TypeUse(JavaType.Primitive.valueOf(mirror.getKind().name()), null, List.of(), false, null);
            default -> throw new Unresolved(trail, mirror);
        };
    }

    /** Java puts the hint of {@code @TypeHint(...) byte[]} on the byte, though it may be meant for the array. */
    private static TypeUse array(TypeUse component) {
        return new TypeUse(
                new JavaType.Array(component.javaType()),
                null,
                List.of(component.withHint(null)),
                true,
                component.hint());
    }

    private TypeUse wildcard(WildcardType mirror, String path, Trail trail) {
        TypeMirror bound = mirror.getSuperBound() != null ? mirror.getSuperBound() : mirror.getExtendsBound();
        if (bound == null) {
            return new TypeUse(new JavaType.Wildcard(JavaType.of(Object.class), true), null, List.of(), true, null);
        }
        TypeUse use = annotated(bound, path + "*", trail);
        JavaType javaType = new JavaType.Wildcard(use.javaType(), mirror.getSuperBound() == null);
        return new TypeUse(javaType, null, List.of(use), use.nullable(), use.hint());
    }

    private TypeUse variable(String name) {
        TypeUse unbound =
                new TypeUse(new JavaType.Variable(name, JavaType.of(Object.class)), null, List.of(), true, null);
        boolean isOfMethod = Mirrors.outwards(element)
                .filter(ExecutableElement.class::isInstance)
                .flatMap(method -> ((ExecutableElement) method).getTypeParameters().stream())
                .anyMatch(variable -> Mirrors.name(variable).equals(name));
        return isOfMethod ? unbound : bindings.getOrDefault(name, unbound);
    }
}
