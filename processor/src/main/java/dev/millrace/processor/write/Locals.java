package dev.millrace.processor.write;

import com.palantir.javapoet.NameAllocator;
import dev.millrace.processor.model.JavaType;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.SourceVersion;
import org.apache.commons.lang3.StringUtils;

/** Names variables after the user's, but so that none is a keyword, repeats, or hides a class or a package. */
final class Locals {
    private final Set<String> taken = new HashSet<>(List.of("dev", "java"));
    private final Map<String, Integer> repeats = new HashMap<>();

    Locals(String... reserved) {
        taken.addAll(List.of(reserved));
    }

    /** Keeps clear of a class that the code names in an expression. */
    Locals avoiding(JavaType.Declared type) {
        taken.add(type.names().get(0));
        taken.add(StringUtils.substringBefore(type.packageName(), "."));
        return this;
    }

    String next(String wish) {
        String base = NameAllocator.toJavaIdentifier(StringUtils.uncapitalize(StringUtils.left(wish, 60)));
        String name = base;
        while (!SourceVersion.isName(name) || name.equals("yield") || !taken.add(name)) {
            name = base + repeats.merge(base, 2, (before, unused) -> before + 1);
        }
        return name;
    }
}
