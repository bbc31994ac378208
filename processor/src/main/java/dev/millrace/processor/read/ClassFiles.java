package dev.millrace.processor.read;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.TypePath;
import org.objectweb.asm.TypeReference;

/**
 * What compilers do not tell about a class that is already compiled. Before version 22, javac hides the annotations on its
 * types, and ecj sorts its fields by name. Both would change its SQL type, so they are read from the class file itself.
 */
final class ClassFiles {
    /** An annotation on a type, with its {@code value} if that is text. */
    record Note(String annotation, @Nullable String text) {}

    /** The notes are by {@link #key}. */
    private record Contents(Map<String, Integer> fieldPositions, Map<String, List<Note>> notes) {}

    private final ProcessingEnvironment environment;
    private final ClassFileFinder finder;
    private final Predicate<Element> isInSource;
    private final Map<TypeElement, Contents> read = new HashMap<>();

    ClassFiles(ProcessingEnvironment environment, Predicate<Element> isInSource) {
        this.environment = environment;
        this.finder = new ClassFileFinder(environment);
        this.isInSource = isInSource;
    }

    /** The fields of a class, in the order of their declaration. */
    List<VariableElement> fieldsOf(TypeElement type) {
        Map<String, Integer> positions = new HashMap<>(contents(type).fieldPositions());
        if (positions.isEmpty()) {
            // ecj sorts the fields of a record even in source.
            type.getRecordComponents().forEach(component -> positions.put(Mirrors.name(component), positions.size()));
        }
        return ElementFilter.fieldsIn(type.getEnclosedElements()).stream()
                .sorted(Comparator.comparingInt(field -> positions.getOrDefault(Mirrors.name(field), 0)))
                .toList();
    }

    /**
     * The annotations at a place in the type of a declaration.
     *
     * @param path a {@link TypePath}, which for a class follows the index of a supertype and a colon
     */
    List<Note> notes(Element declaration, String path) {
        Map<String, List<Note>> notes =
                contents(Mirrors.classesAround(declaration).get(0)).notes();
        return notes.isEmpty() ? List.of() : notes.getOrDefault(key(declaration) + path, List.of());
    }

    private String key(Element declaration) {
        if (declaration instanceof ExecutableElement method) {
            return Mirrors.name(method)
                    + method.getParameters().stream()
                            .map(parameter -> erasure(parameter.asType()))
                            .toList() + ":";
        } else if (declaration.getKind() == ElementKind.PARAMETER
                && declaration.getEnclosingElement() instanceof ExecutableElement method) {
            return key(method) + method.getParameters().indexOf(declaration) + ":";
        }
        return declaration.getKind().isField() ? Mirrors.name(declaration) + ":" : "";
    }

    private String erasure(TypeMirror mirror) {
        TypeMirror erased = environment.getTypeUtils().erasure(mirror);
        return switch (erased.getKind()) {
            case ARRAY -> erasure(((ArrayType) erased).getComponentType()) + "[]";
            case DECLARED ->
                environment
                        .getElementUtils()
                        .getBinaryName((TypeElement) ((DeclaredType) erased).asElement())
                        .toString();
            default -> erased.getKind().name().toLowerCase(Locale.ROOT);
        };
    }

    private Contents contents(TypeElement type) {
        return read.computeIfAbsent(type, unused -> {
            Contents contents = new Contents(new HashMap<>(), new HashMap<>());
            if (!Mirrors.isInJdk(type) && !isInSource.test(type)) {
                finder.bytes(type)
                        .ifPresent(bytes -> new org.objectweb.asm.ClassReader(bytes)
                                .accept(new Visitor(contents), org.objectweb.asm.ClassReader.SKIP_CODE));
            }
            return contents;
        });
    }

    private static final class Visitor extends ClassVisitor {
        private final Contents contents;

        Visitor(Contents contents) {
            super(Opcodes.ASM9);
            this.contents = contents;
        }

        @Override
        public @Nullable AnnotationVisitor visitTypeAnnotation(
                int target, @Nullable TypePath path, String annotation, boolean visible) {
            TypeReference reference = new TypeReference(target);
            return reference.getSort() == TypeReference.CLASS_EXTENDS
                    ? note(reference.getSuperTypeIndex() + ":", path, annotation)
                    : null;
        }

        @Override
        public FieldVisitor visitField(
                int access, String name, String descriptor, @Nullable String signature, @Nullable Object value) {
            contents.fieldPositions().put(name, contents.fieldPositions().size());
            return new FieldVisitor(api) {
                @Override
                public AnnotationVisitor visitTypeAnnotation(
                        int target, @Nullable TypePath path, String annotation, boolean visible) {
                    return note(name + ":", path, annotation);
                }
            };
        }

        @Override
        public MethodVisitor visitMethod(
                int access,
                String name,
                String descriptor,
                @Nullable String signature,
                String @Nullable [] exceptions) {
            String method = name
                    + Stream.of(Type.getArgumentTypes(descriptor))
                            .map(Type::getClassName)
                            .toList() + ":";
            return new MethodVisitor(api) {
                @Override
                public @Nullable AnnotationVisitor visitTypeAnnotation(
                        int target, @Nullable TypePath path, String annotation, boolean visible) {
                    TypeReference reference = new TypeReference(target);
                    return (access & Opcodes.ACC_BRIDGE) != 0
                            ? null
                            : switch (reference.getSort()) {
                                case TypeReference.METHOD_RETURN -> note(method, path, annotation);
                                case TypeReference.METHOD_FORMAL_PARAMETER ->
                                    note(method + reference.getFormalParameterIndex() + ":", path, annotation);
                                default -> null;
                            };
                }
            };
        }

        private AnnotationVisitor note(String declaration, @Nullable TypePath path, String descriptor) {
            return new AnnotationVisitor(api) {
                private @Nullable String text;

                @Override
                public void visit(@Nullable String name, Object value) {
                    text = value instanceof String given ? given : text;
                }

                @Override
                public void visitEnd() {
                    contents.notes()
                            .computeIfAbsent(declaration + Objects.toString(path, ""), unused -> new ArrayList<>())
                            .add(new Note(Type.getType(descriptor).getClassName(), text));
                }
            };
        }
    }
}
