package dev.millrace.tests.types;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.annotations.Structured;
import dev.millrace.annotations.TypeHint;
import dev.millrace.types.DataType;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What a hint or a converter applies to, by where it is written. */
@SuppressWarnings("ArrayRecordComponent")
class PlacementTest {
    @Structured
    record Hinted(
            @TypeHint("INT NOT NULL") Integer[] elements,
            @TypeHint("ARRAY<INT> NOT NULL") Integer[] whole,
            @TypeHint("INT NOT NULL") Integer @TypeHint("ARRAY<INT> NOT NULL") [] both,
            @TypeHint("BYTES NOT NULL") byte[] bytes,
            @TypeHint("ARRAY<CHAR(2) NOT NULL>") List<@TypeHint("CHAR(2)") String> agreed) {}

    @Test
    void notNullIsForTheTypeThatTheHintNames() {
        assertThat(PlacementTest_Hinted_.TYPE.children())
                .map(DataType::toString)
                .containsExactly(
                        "ARRAY<INT NOT NULL>",
                        "ARRAY<INT> NOT NULL",
                        "ARRAY<INT NOT NULL> NOT NULL",
                        "BYTES NOT NULL",
                        "ARRAY<CHAR(2) NOT NULL>");
    }
}
