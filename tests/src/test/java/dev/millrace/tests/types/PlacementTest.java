package dev.millrace.tests.types;

import static dev.millrace.tests.types.Serializers.roundTrip;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.annotations.ConvertWith;
import dev.millrace.annotations.Structured;
import dev.millrace.annotations.TypeHint;
import dev.millrace.tests.types.web.Link;
import dev.millrace.types.Converter;
import dev.millrace.types.DataType;
import java.net.URI;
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

    @ConvertWith(PointText.class)
    record Point(int x) {}

    static final class PointText implements Converter<Point, String> {
        private static final long serialVersionUID = 1;

        @Override
        public String toStored(Point value) {
            return String.valueOf(value.x());
        }

        @Override
        public Point fromStored(String stored) {
            return new Point(Integer.parseInt(stored));
        }
    }

    static final class PointList implements Converter<Point, List<Point>> {
        private static final long serialVersionUID = 1;

        @Override
        public List<Point> toStored(Point value) {
            return List.of(value);
        }

        @Override
        public Point fromStored(List<Point> stored) {
            return stored.get(0);
        }
    }

    static final class UriChars implements Converter<URI, char[]> {
        private static final long serialVersionUID = 1;

        @Override
        public char[] toStored(URI value) {
            return value.toString().toCharArray();
        }

        @Override
        public URI fromStored(char[] stored) {
            return URI.create(new String(stored));
        }
    }

    @ConvertWith(UriChars.class)
    static class Resource {
        URI address;
    }

    static final class Image extends Resource {}

    @Structured
    record Reached(
            Point point,
            @ConvertWith(PointList.class) Point listed,
            Link link,
            @ConvertWith(UriChars.class) Link spelled,
            Image image) {}

    @Test
    void aClassThatIsReachedBringsItsConverters() throws Exception {
        Link link = new Link(URI.create("a:b"));
        Image image = new Image();
        image.address = link.target();

        assertThat(PlacementTest_Reached_.TYPE.children())
                .map(DataType::toString)
                .containsExactly(
                        "STRING",
                        "ARRAY<ROW<`x` INT NOT NULL>>",
                        "ROW<`target` STRING>",
                        "ROW<`target` ARRAY<CHAR(1) NOT NULL>>",
                        "ROW<`address` ARRAY<CHAR(1) NOT NULL>>");
        roundTrip(PlacementTest_Reached_.TYPE, new Reached(new Point(1), new Point(2), link, link, image));
    }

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
