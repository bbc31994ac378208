package dev.millrace.types.internal;

import dev.millrace.InvalidValueException;
import dev.millrace.spi.codec.Input;
import dev.millrace.spi.codec.Output;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The constants of an enum, which are stored by position, and hashed and shown by name. */
public record EnumCodec<E extends Enum<E>>(List<E> constants, Map<String, E> byName) implements TextualCodec<E> {
    public static <E extends Enum<E>> EnumCodec<E> of(E[] constants) {
        Map<String, E> byName = new LinkedHashMap<>();
        for (E constant : constants) {
            byName.put(constant.name(), constant);
        }
        return new EnumCodec<>(List.of(constants), byName);
    }

    @Override
    @SuppressWarnings("EnumOrdinal") // the position is the stored form
    public void write(E value, Output out) {
        out.writeVarInt(value.ordinal());
    }

    @Override
    public E read(Input in) {
        return constants.get(in.readChoice(constants.size()));
    }

    @Override
    public int hash(E value) {
        return value.name().hashCode();
    }

    @Override
    public boolean hasKeyEquality() {
        return true;
    }

    @Override
    public String format(E value) {
        return value.name();
    }

    /** Takes any letter case that fits one constant alone. */
    @Override
    public E parse(String text) {
        E exact = byName.get(text);
        if (exact != null) {
            return exact;
        }
        List<E> loose = constants.stream()
                .filter(constant -> constant.name().equalsIgnoreCase(text.strip()))
                .toList();
        return loose.size() == 1 ? loose.get(0) : fromStandard(text);
    }

    @Override
    public Object toStandard(E value) {
        return value.name();
    }

    @Override
    public E fromStandard(Object value) {
        E constant = byName.get((String) value);
        if (constant == null) {
            throw new InvalidValueException("'" + value + "' is not one of " + byName.keySet());
        }
        return constant;
    }
}
