package dev.millrace.tests.types;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.CorruptDataException;
import dev.millrace.InvalidValueException;
import dev.millrace.annotations.Structured;
import dev.millrace.types.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

/** Recursive types with many levels between a class and its next mention. */
class NestingTest {
    @Structured
    static class Org {
        List<Dept> depts = new ArrayList<>();
    }

    record Dept(List<Team> teams) {}

    record Team(Map<String, Person> people) {}

    record Person(List<Role> roles) {}

    record Role(List<Site> sites) {}

    record Site(List<Org> orgs) {}

    /** Maps and Optionals take the most stack for a level. */
    @Structured
    record Maze(Optional<Map<String, Optional<Map<String, Optional<Map<String, Optional<Maze>>>>>>> ways) {}

    @Structured
    record Sets(Set<Set<Set<Set<Set<Set<Set<Sets>>>>>>> sets) {}

    private static final DataType<Org> ORG = NestingTest_Org_.TYPE;

    private static Org around(Org inner) {
        Role role = new Role(List.of(new Site(List.of(inner))));
        Org org = new Org();
        org.depts.add(new Dept(List.of(new Team(new HashMap<>(Map.of("a", new Person(List.of(role))))))));
        return org;
    }

    private static <T> Optional<Map<String, T>> way(T next) {
        return Optional.of(Map.of("a", next));
    }

    private static <T> Set<T> only(T element) {
        return Collections.singleton(element);
    }

    private static <T> void assertLimit(DataType<T> type, T innermost, UnaryOperator<T> wrap, int limit) {
        T deepest = Stream.iterate(innermost, wrap).skip(limit).findFirst().orElseThrow();
        assertRefused(type, wrap.apply(deepest), limit);

        T read = type.serializer().fromBytes(type.serializer().toBytes(type.admit(deepest)));
        assertThat(type.cell().same(read, deepest)).isTrue();
        assertThat(type.cell().hash(read)).isEqualTo(type.cell().hash(deepest));
        assertThat(type.cell().format(read)).isEqualTo(type.cell().format(deepest));
    }

    private static <T> void assertRefused(DataType<T> type, T value, int limit) {
        List<ThrowingCallable> operations = List.of(
                () -> type.admit(value),
                () -> type.serializer().toBytes(value),
                () -> type.serializer().copy(value),
                () -> type.cell().hash(value),
                () -> type.cell().same(value, value),
                () -> type.cell().format(value));
        for (ThrowingCallable operation : operations) {
            assertThatThrownBy(operation)
                    .isInstanceOf(InvalidValueException.class)
                    .hasMessageEndingWith("contains itself, or nests more than " + limit + " levels deep");
        }
    }

    @Test
    void theLimitCountsEveryLevelAndFitsTheStack() {
        assertLimit(ORG, new Org(), NestingTest::around, 42);
        assertLimit(
                NestingTest_Maze_.TYPE,
                new Maze(Optional.empty()),
                maze -> new Maze(way(way(way(Optional.of(maze))))),
                128);
        assertLimit(
                NestingTest_Sets_.TYPE,
                new Sets(null),
                sets -> new Sets(only(only(only(only(only(only(only(sets)))))))),
                64);
    }

    @Test
    void aCycleThroughManyClassesIsRefused() {
        Org org = new Org();
        org.depts = around(org).depts;
        assertRefused(ORG, org, 42);
        assertThatThrownBy(() -> ORG.serializer().toBytes(org))
                .hasMessageStartingWith("depts[].teams[].people[value].roles[].sites[].orgs[]: ");
    }

    @Test
    void bytesThatNestWithoutEndAreCorrupt() {
        byte[] two = ORG.serializer().toBytes(around(new Org()));
        int level = two.length - ORG.serializer().toBytes(new Org()).length;
        byte[] endless = new byte[level * 1_000];
        for (int i = 0; i < endless.length; i++) {
            endless[i] = two[i % level];
        }
        assertThatThrownBy(() -> ORG.serializer().fromBytes(endless))
                .isInstanceOf(CorruptDataException.class)
                .hasMessageContaining("42 levels deep");
    }
}
