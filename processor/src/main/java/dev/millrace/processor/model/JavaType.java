package dev.millrace.processor.model;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A Java type as source code names it. */
public sealed interface JavaType {
    /** A primitive type. The numbers are in the order in which they widen. */
    enum Primitive implements JavaType {
        BOOLEAN(Boolean.class),
        CHAR(Character.class),
        BYTE(Byte.class),
        SHORT(Short.class),
        INT(Integer.class),
        LONG(Long.class),
        FLOAT(Float.class),
        DOUBLE(Double.class);

        private final Class<?> box;

        Primitive(Class<?> box) {
            this.box = box;
        }

        /** Whether this is a number that Java converts to the other without a cast. */
        public boolean widensTo(Primitive other) {
            return compareTo(BYTE) >= 0 && compareTo(other) <= 0;
        }

        @Override
        public JavaType boxed() {
            return of(box);
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /**
     * A class or interface.
     *
     * @param names the simple names, from the outermost class in
     */
    record Declared(String packageName, List<String> names, List<JavaType> arguments) implements JavaType {
        public String simpleName() {
            return names.get(names.size() - 1);
        }

        public Declared with(JavaType... arguments) {
            return new Declared(packageName, names, List.of(arguments));
        }

        public Declared nested(String name) {
            return new Declared(
                    packageName, Stream.concat(names.stream(), Stream.of(name)).toList(), List.of());
        }

        @Override
        public Declared erased() {
            return with();
        }

        @Override
        public String qualifiedName() {
            return (packageName.isEmpty() ? "" : packageName + ".")
                    + String.join(".", names)
                    + list(JavaType::qualifiedName);
        }

        @Override
        public String toString() {
            return simpleName() + list(JavaType::toString);
        }

        private String list(Function<JavaType, String> name) {
            return arguments.isEmpty() ? "" : arguments.stream().map(name).collect(Collectors.joining(", ", "<", ">"));
        }
    }

    record Array(JavaType component) implements JavaType {
        @Override
        public JavaType erased() {
            return new Array(component.erased());
        }

        @Override
        public String qualifiedName() {
            return component.qualifiedName() + "[]";
        }

        @Override
        public String toString() {
            return component + "[]";
        }
    }

    /** {@code ? extends bound}, or else {@code ? super bound}. */
    record Wildcard(JavaType bound, boolean isUpper) implements JavaType {
        @Override
        public String qualifiedName() {
            return (isUpper ? "? extends " : "? super ") + bound.qualifiedName();
        }

        @Override
        public String toString() {
            return bound.is(Object.class) ? "?" : (isUpper ? "? extends " : "? super ") + bound;
        }
    }

    /** A type variable that nothing binds. */
    record Variable(String name, JavaType erased) implements JavaType {
        @Override
        public String toString() {
            return name;
        }
    }

    /** The type of a top-level class, or of an array of bytes. */
    static JavaType of(Class<?> javaClass) {
        return javaClass == byte[].class ? new Array(Primitive.BYTE) : declared(javaClass);
    }

    /** The type of a top-level class. */
    static Declared declared(Class<?> javaClass, JavaType... arguments) {
        return new Declared(javaClass.getPackageName(), List.of(javaClass.getSimpleName()), List.of(arguments));
    }

    default JavaType boxed() {
        return this;
    }

    /** The primitive that this type is, or is the box of. */
    default Optional<Primitive> unboxed() {
        return Stream.of(Primitive.values())
                .filter(primitive -> primitive.boxed().equals(boxed()))
                .findFirst();
    }

    default JavaType erased() {
        return this;
    }

    /** Whether this is the class, with any type arguments. */
    default boolean is(Class<?> javaClass) {
        return this instanceof Declared declared
                && declared.erased().qualifiedName().equals(javaClass.getCanonicalName());
    }

    default String qualifiedName() {
        return toString();
    }
}
