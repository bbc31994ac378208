package dev.millrace.processor.read;

import dev.millrace.processor.diagnostics.Problem;
import dev.millrace.processor.diagnostics.Trail;
import dev.millrace.processor.model.JavaType;
import dev.millrace.processor.model.ValueType;

/** Reads what a state or a collector holds. */
record Contents(TypeReader types, Converters converters, Scope scope) {
    /** A type argument of a field or a parameter. A hint on that is meant for its last argument. */
    ValueType read(Member<?> holder, int position, Trail trail) {
        TypeUse use = holder.type(trail);
        TypeUse part = argument(use, position, trail);
        boolean takesHint = position == use.parts().size() - 1;
        Scope inner = converters.enter(converters.around(scope, holder.element(), trail), holder.element(), trail);
        return types.read(takesHint ? part.hinted(use.hint(), trail) : part, inner, trail);
    }

    TypeUse argument(TypeUse use, int position, Trail trail) {
        use.requireNameable(scope.viewpoint(), trail);
        TypeUse part = use.parts().get(position);
        if (part.javaType() instanceof JavaType.Wildcard) {
            throw trail.reject(Problem.OPEN_TYPE, part.javaType());
        }
        return part;
    }
}
