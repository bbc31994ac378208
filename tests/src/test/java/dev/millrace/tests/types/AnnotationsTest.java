package dev.millrace.tests.types;

import static dev.millrace.tests.types.Serializers.agreesWithRow;
import static dev.millrace.tests.types.Serializers.roundTrip;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.annotations.ConvertWith;
import dev.millrace.annotations.Pipeline;
import dev.millrace.annotations.Sql;
import dev.millrace.annotations.Structured;
import dev.millrace.annotations.TypeHint;
import dev.millrace.pipeline.Flow;
import dev.millrace.types.Converter;
import dev.millrace.types.DataType;
import dev.millrace.types.Row;
import java.math.BigDecimal;
import java.net.URI;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** Hints, nullness and converters. */
@SuppressWarnings("ArrayRecordComponent")
class AnnotationsTest {
    @Structured
    record Hinted(
            @TypeHint("DECIMAL(7, 2)") BigDecimal volts,
            List<@TypeHint("TIMESTAMP(3) NOT NULL") LocalDateTime> times,
            @TypeHint("DECIMAL(3, 1)") BigDecimal[] steps,
            @TypeHint("VARBINARY(4)") byte[] raw,
            @TypeHint("ARRAY<TINYINT>") byte[] small,
            @TypeHint("MULTISET<STRING>") Map<String, Integer> bag,
            @TypeHint("TIMESTAMP_LTZ(3)") long millis,

            @TypeHint("ROW<a INT 'the first', b ARRAY<STRING>>")
            Row row) {}

    @NullMarked
    @Structured
    record Marked(
            String name,
            @Nullable String note,
            List<@Nullable Integer> xs,
            byte @Nullable [] raw,
            @Nullable String[] names,
            Long count,
            Optional<String> maybe,
            Box<@Nullable String> box) {}

    @NullMarked
    record Box<T extends @Nullable Object>(T value) {}

    static final class UriText implements Converter<URI, String> {
        private static final long serialVersionUID = 1;

        @Override
        public @TypeHint("VARCHAR(20)") String toStored(URI value) {
            return value.toString();
        }

        @Override
        public URI fromStored(String stored) {
            return URI.create(stored);
        }
    }

    @Structured
    @ConvertWith(UriText.class)
    record Page(URI address, Map<String, List<URI>> links) {}

    @Pipeline
    interface Queries {
        @Sql("SELECT address, links FROM pages WHERE address <> 'a:b'")
        Flow<Page> others(Flow<Page> pages);
    }

    @Test
    void aHintRefinesAnyPosition() throws Exception {
        assertThat(AnnotationsTest_Hinted_.TYPE.children())
                .map(DataType::toString)
                .containsExactly(
                        "DECIMAL(7, 2)",
                        "ARRAY<TIMESTAMP(3) NOT NULL>",
                        "ARRAY<DECIMAL(3, 1)>",
                        "VARBINARY(4)",
                        "ARRAY<TINYINT NOT NULL>",
                        "MULTISET<STRING>",
                        "TIMESTAMP_LTZ(3) NOT NULL",
                        "ROW<`a` INT 'the first', `b` ARRAY<STRING>>");
        Hinted value = AnnotationsTest_Hinted_.TYPE.admit(new Hinted(
                new BigDecimal("1.005"),
                List.of(LocalDateTime.of(2031, 5, 6, 7, 8, 9, 1_999_999)),
                new BigDecimal[] {BigDecimal.ONE},
                new byte[] {1},
                new byte[] {2},
                Map.of("a", 2),
                5,
                Row.of(1, List.of("b"))));

        assertThat(value.volts()).isEqualTo("1.01");
        assertThat(value.times().get(0)).isEqualTo("2031-05-06T07:08:09.001");
        roundTrip(AnnotationsTest_Hinted_.TYPE, value);
        agreesWithRow(AnnotationsTest_Hinted_.TYPE, value);
    }

    @Test
    void nullnessIsReadAtEachPosition() throws Exception {
        assertThat(AnnotationsTest_Marked_.TYPE.children())
                .map(DataType::toString)
                .containsExactly(
                        "STRING NOT NULL",
                        "STRING",
                        "ARRAY<INT> NOT NULL",
                        "BYTES",
                        "ARRAY<STRING> NOT NULL",
                        "BIGINT NOT NULL",
                        "STRING",
                        "ROW<`value` STRING> NOT NULL");
        Marked value = new Marked(
                "n",
                null,
                new ArrayList<>(Arrays.asList(1, null)),
                null,
                new String[1],
                3L,
                Optional.empty(),
                new Box<>(null));

        roundTrip(AnnotationsTest_Marked_.TYPE, value);
        agreesWithRow(AnnotationsTest_Marked_.TYPE, value);
        assertThatThrownBy(() -> AnnotationsTest_Marked_.TYPE.admit(
                        new Marked(null, null, List.of(), null, new String[0], 3L, Optional.empty(), new Box<>(null))))
                .hasMessage("Marked.name: null where the type is NOT NULL");
    }

    @Test
    void aConverterAppliesAtAnyDepth() throws Exception {
        Page first = new Page(URI.create("a:b"), null);
        Page second = new Page(URI.create("c:d"), Map.of("next", List.of(URI.create("e:f"))));

        assertThat(AnnotationsTest_Page_.TYPE)
                .hasToString("ROW<`address` VARCHAR(20), `links` MAP<STRING, ARRAY<VARCHAR(20)>>>");
        assertThat(roundTrip(AnnotationsTest_Page_.TYPE, second)).isEqualTo(second);
        assertThat(AnnotationsTest_Queries_.of()
                        .others(Flow.of(AnnotationsTest_Page_.TYPE, List.of(first, second)))
                        .toList())
                .containsExactly(second);
    }
}
