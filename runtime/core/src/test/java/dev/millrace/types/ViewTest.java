package dev.millrace.types;

import static dev.millrace.types.DataTypes.BYTES;
import static dev.millrace.types.DataTypes.INT;
import static dev.millrace.types.DataTypes.STRING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.state.ListView;
import dev.millrace.state.MapView;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class ViewTest {
    static ListView<Object> list(Object... elements) {
        ListView<Object> view = new ListView<>();
        view.setList(Arrays.asList(elements));
        return view;
    }

    static MapView<Object, Object> map(Object key, Object value) {
        MapView<Object, Object> view = new MapView<>();
        view.put(key, value);
        return view;
    }

    @Test
    void aCopyOfAListSharesNothing() {
        DataType<ListView<Object>> type = TypeFactory.listView(BYTES());
        byte[] bytes = {1};
        ListView<Object> view = list(bytes, null);
        ListView<Object> copy = type.serializer().copy(view);
        bytes[0]++;
        view.clear();
        assertThat(copy.get()).containsExactly(new byte[] {1}, null);
    }

    @Test
    void aCopyOfAMapSharesNothing() {
        DataType<MapView<Object, Object>> type = TypeFactory.mapView(STRING(), BYTES());
        byte[] bytes = {1};
        MapView<Object, Object> view = map("a", bytes);
        MapView<Object, Object> copy = type.serializer().copy(view);
        bytes[0]++;
        view.remove("a");
        assertThat(copy.get("a")).isEqualTo(new byte[] {1});
    }

    @Test
    void whatAViewHoldsMustFit() {
        DataType<Object> list = TypeFactory.listView(INT().notNull());
        DataType<Object> map = TypeFactory.mapView(STRING(), INT().notNull());
        assertThatThrownBy(() -> list.admit(list(1, null))).hasMessage("[]: null where the type is NOT NULL");
        assertThatThrownBy(() -> map.admit(map("a", null))).hasMessage("[value]: null where the type is NOT NULL");
        assertThatThrownBy(() -> map(null, 1)).hasMessageContaining("cannot be null");
    }

    @Test
    void aTypeStringGivesTheSameType() {
        for (DataType<?> type : List.of(TypeFactory.listView(INT()), TypeFactory.mapView(STRING(), INT()))) {
            assertThat(DataTypes.of(type.toString())).isEqualTo(type);
        }
    }
}
