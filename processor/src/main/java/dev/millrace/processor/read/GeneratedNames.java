package dev.millrace.processor.read;

import dev.millrace.processor.model.JavaType;
import dev.millrace.processor.model.Origin;
import dev.millrace.spi.ProcessedFrom;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;
import org.jspecify.annotations.Nullable;

/** Names the class that is generated for each annotated one, and finds those that an earlier build generated. */
public final class GeneratedNames {
    /** What a generated name ends in, unless an option says otherwise. */
    public static final String DEFAULT_SUFFIX = "_";

    private final Elements elements;
    private final String suffix;
    private final Map<String, Origin> claimed = new HashMap<>();
    private final Set<JavaType.Declared> taken = new HashSet<>();

    public GeneratedNames(Elements elements, String suffix) {
        this.elements = elements;
        this.suffix = suffix;
    }

    /** Reserves a name for a class of this compilation. */
    public void claim(TypeElement type) {
        claimed.computeIfAbsent(type.getQualifiedName().toString(), unused -> {
            Origin origin = candidates(type, suffix)
                    .filter(each -> isFree(type, each))
                    .findFirst()
                    .orElseThrow();
            taken.add(origin.generated());
            taken.add(origin.holder());
            return origin;
        });
    }

    private boolean isFree(TypeElement type, Origin origin) {
        return !taken.contains(origin.generated())
                && !taken.contains(origin.holder())
                && (wasGeneratedFor(type, origin)
                        || (lookUp(type, origin.generated()) == null && lookUp(type, origin.holder()) == null));
    }

    /** The generated class of an annotated one, unless that was compiled without the processor. */
    Optional<Origin> find(TypeElement type) {
        return Optional.ofNullable(claimed.get(type.getQualifiedName().toString()))
                .or(() -> findCompiled(type, suffix))
                .or(() -> findCompiled(type, DEFAULT_SUFFIX));
    }

    private Optional<Origin> findCompiled(TypeElement type, String suffix) {
        return candidates(type, suffix)
                .takeWhile(each -> lookUp(type, each.generated()) != null || lookUp(type, each.holder()) != null)
                .filter(each -> wasGeneratedFor(type, each))
                .findFirst();
    }

    private static Stream<Origin> candidates(TypeElement type, String suffix) {
        JavaType.Declared annotated = Mirrors.javaType(type);
        boolean isPublic = Mirrors.classesAround(type).stream().allMatch(each -> Mirrors.is(each, Modifier.PUBLIC));
        return Stream.iterate(String.join("_", annotated.names()) + suffix, name -> name + "_")
                .map(name -> new Origin(
                        annotated, new JavaType.Declared(annotated.packageName(), List.of(name), List.of()), isPublic));
    }

    private boolean wasGeneratedFor(TypeElement type, Origin origin) {
        TypeElement existing = lookUp(type, origin.generated());
        return existing != null
                && Mirrors.value(existing, ProcessedFrom.class, "value")
                        .equals(Optional.of(origin.annotated().qualifiedName()));
    }

    private @Nullable TypeElement lookUp(TypeElement neighbour, JavaType.Declared name) {
        return Mirrors.lookUp(elements, neighbour, name.qualifiedName());
    }
}
