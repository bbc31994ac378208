package dev.millrace.processor.read;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.millrace.processor.diagnostics.Trail;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.element.VariableElement;
import org.apache.commons.lang3.StringUtils;

/** The names that beans, Lombok and fluent classes give to the accessors of their fields. */
final class AccessorNames {
    private static final Pattern IS = Pattern.compile("^Is(?=\\p{Lu})");

    private final Map<String, List<Member<VariableElement>>> byProperty;
    private final Trail trail;

    AccessorNames(List<Member<VariableElement>> fields, Trail trail) {
        this.byProperty = fields.stream().collect(groupingBy(field -> property(field.name())));
        this.trail = trail;
    }

    /** The names to try, best first. A field goes by its property only if no other could have the same accessors. */
    List<String> of(Member<VariableElement> field, String... prefixes) {
        String name = field.name();
        List<String> names = new ArrayList<>();
        for (String prefix : prefixes) {
            names.add(prefix + StringUtils.capitalize(name));
            names.add(prefix + name);
        }
        names.add(name);
        String property = property(name);
        if (!property.isEmpty() && hasNoRival(field, property)) {
            Stream.of(prefixes).forEach(prefix -> names.add(prefix + property));
            names.add(StringUtils.uncapitalize(camelCase(name)));
        }
        return names;
    }

    private boolean hasNoRival(Member<VariableElement> field, String property) {
        return byProperty.getOrDefault(property, List.of()).stream()
                .filter(other -> !other.name().equals(field.name()))
                .noneMatch(other ->
                        other.type(trail).javaType().equals(field.type(trail).javaType()));
    }

    /** What follows "get": {@code Open} for {@code isOpen}, and {@code Default} for {@code _default}. */
    private static String property(String field) {
        return IS.matcher(camelCase(field)).replaceFirst("");
    }

    private static String camelCase(String field) {
        return Stream.of(StringUtils.split(field, '_'))
                .map(StringUtils::capitalize)
                .collect(joining());
    }
}
