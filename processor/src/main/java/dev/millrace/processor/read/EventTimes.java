package dev.millrace.processor.read;

import dev.millrace.annotations.EventTime;
import dev.millrace.processor.diagnostics.Problem;
import dev.millrace.processor.diagnostics.Trail;
import dev.millrace.processor.model.JavaType;
import dev.millrace.processor.model.Struct;
import dev.millrace.processor.model.ValueType;
import dev.millrace.types.TimeAttribute;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javax.lang.model.element.VariableElement;

/** Finds the {@code @EventTime} of a class: its own, or else that of a class in its fields. */
record EventTimes(Classes known) {
    private static final List<Class<?>> TIMES =
            List.of(Instant.class, LocalDate.class, LocalDateTime.class, OffsetDateTime.class, ZonedDateTime.class);

    Optional<TimeAttribute> find(TypeUse use, ValueType type, List<Integer> path, Trail trail) {
        if (!(type.shape() instanceof Struct) || use.element() == null) {
            return Optional.empty();
        }
        List<String> names = type.fieldNames();
        List<ValueType> parts = type.shape().parts();
        List<TimeAttribute> own = new ArrayList<>();
        List<TimeAttribute> nested = new ArrayList<>();
        for (Member<VariableElement> field : known.hierarchy(use, trail).fields()) {
            Trail here = trail.then(field.element());
            int position = names.indexOf(field.name());
            List<Integer> longer =
                    Stream.concat(path.stream(), Stream.of(position)).toList();
            if (!Mirrors.has(field.element(), EventTime.class)) {
                if (position >= 0) {
                    find(field.type(here), parts.get(position), longer, here).ifPresent(nested::add);
                }
            } else if (position < 0 || !own.isEmpty()) {
                throw here.reject(Problem.STRAY_EVENT_TIME);
            } else {
                own.add(read(field, longer, here));
            }
        }
        // A pair of events, say, has no time of its own.
        return own.isEmpty() && nested.size() == 1
                ? Optional.of(nested.get(0))
                : own.stream().findFirst();
    }

    private static TimeAttribute read(Member<VariableElement> field, List<Integer> path, Trail here) {
        JavaType type = field.type(here).javaType().boxed();
        TimeUnit[] units = Objects.requireNonNull(field.element().getAnnotation(EventTime.class))
                .unit();
        boolean isNumber = type.is(Long.class) || type.is(Integer.class);
        if (isNumber ? units.length != 1 : units.length != 0 || TIMES.stream().noneMatch(type::is)) {
            throw here.reject(Problem.BAD_EVENT_TIME);
        }
        String delay =
                Mirrors.text(field.element(), EventTime.class, "maxDelay", here).orElse("0s");
        return new TimeAttribute(path, isNumber ? units[0] : TimeUnit.MILLISECONDS, Durations.millis(delay, 0, here));
    }
}
