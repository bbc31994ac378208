package dev.millrace.processor.read;

import dev.millrace.processor.diagnostics.Trail;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;

/** A class with all its supertypes, and the members that it gets from them. */
final class Hierarchy {
    private final Classes known;
    private final TypeElement type;

    /** From the class itself up, less Object. */
    private final List<Member<TypeElement>> classes = new ArrayList<>();

    private final Map<TypeElement, Member<TypeElement>> supertypes = new LinkedHashMap<>();
    private final Map<String, List<Member<ExecutableElement>>> methods = new LinkedHashMap<>();

    Hierarchy(TypeUse use, Classes known, Trail trail) {
        Elements elements = known.elements();
        this.known = known;
        this.type = use.requireElement();
        visit(use, trail);
        for (Member<TypeElement> owner : supertypes.values()) {
            for (ExecutableElement method :
                    ElementFilter.methodsIn(owner.element().getEnclosedElements())) {
                List<Member<ExecutableElement>> overloads =
                        methods.computeIfAbsent(Mirrors.name(method), name -> new ArrayList<>());
                overloads.removeIf(other -> elements.overrides(method, other.element(), type));
                if (overloads.stream().noneMatch(other -> elements.overrides(other.element(), method, type))) {
                    overloads.add(owner.enter(method));
                }
            }
        }
    }

    private void visit(TypeUse use, Trail trail) {
        Member<TypeElement> member = Member.of(use, known.files());
        TypeElement element = member.element();
        if (use.is(Object.class) || supertypes.putIfAbsent(element, member) != null) {
            return;
        }
        if (known.isUnfinished().test(element)) {
            throw new Unresolved(trail, "What Lombok adds to " + element.getSimpleName());
        }
        if (element.getKind().isClass()) {
            classes.add(member);
        }
        member.supertypes(trail).forEach(supertype -> visit(supertype, trail));
    }

    TypeElement type() {
        return type;
    }

    /** The class and its superclasses, from the class itself up, less Object. */
    List<Member<TypeElement>> classes() {
        return classes;
    }

    Collection<Member<TypeElement>> supertypes() {
        return supertypes.values();
    }

    boolean extendsOrImplements(Class<?> supertype) {
        return supertypes.keySet().stream()
                .anyMatch(each -> each.getQualifiedName().contentEquals(supertype.getName()));
    }

    /** The instance fields, superclass first. */
    List<Member<VariableElement>> fields() {
        List<Member<VariableElement>> fields = new ArrayList<>();
        for (Member<TypeElement> owner : classes) {
            fields.addAll(
                    0,
                    known.files().fieldsOf(owner.element()).stream()
                            .filter(field -> !Mirrors.is(field, Modifier.STATIC))
                            .map(owner::enter)
                            .toList());
        }
        return fields;
    }

    /** The constructors that code in a package can call. */
    List<Member<ExecutableElement>> constructors(String from) {
        return ElementFilter.constructorsIn(type.getEnclosedElements()).stream()
                .filter(constructor -> Mirrors.isVisible(constructor, from)
                        && constructor.getTypeParameters().isEmpty())
                .map(classes.get(0)::enter)
                .toList();
    }

    List<Member<ExecutableElement>> methods(String name) {
        return methods.getOrDefault(name, List.of());
    }

    List<Member<ExecutableElement>> methods() {
        return methods.values().stream().flatMap(List::stream).toList();
    }

    /** Whether code in a package can use a member. One that is not public is only inherited within its package. */
    boolean canUse(Element member, String from) {
        return Mirrors.isVisible(member, from)
                && (Mirrors.is(member, Modifier.PUBLIC)
                        || Mirrors.is(member, Modifier.PROTECTED)
                        || classes.stream()
                                .map(Member::element)
                                .takeWhile(each -> !each.equals(member.getEnclosingElement()))
                                .allMatch(each -> Mirrors.packageOf(each).equals(from)));
    }
}
