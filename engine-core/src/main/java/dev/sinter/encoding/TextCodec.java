package dev.sinter.encoding;

import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.ops.ValueText;
import dev.sinter.vector.Value;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Strings, and the classes that are stored as their text: characters, enums and UUIDs. */
public final class TextCodec extends Codec {
    private final Map<String, Object> constants = new HashMap<>();

    public TextCodec(Class<?> javaClass, String place) {
        super(AtomicType.STRING, javaClass, place);
        if (javaClass.isEnum()) {
            for (Object constant : javaClass.getEnumConstants()) {
                constants.put(((Enum<?>) constant).name(), constant);
            }
        }
    }

    @Override
    public void write(@Nullable Object object, Value out) {
        if (object == null) {
            out.setNull();
        } else if (!Utf8Cache.encode(object instanceof String text ? text : textOf(object), out)) {
            throw misfit("22021", "holds text with half of a surrogate pair, which is not Unicode");
        }
    }

    private String textOf(Object object) {
        if (object instanceof Enum<?> constant) {
            return constant.name();
        }
        if (object instanceof UUID || object instanceof Character) {
            return object.toString();
        }
        throw wrongClass(object);
    }

    @Override
    @Nullable
    Reader presentReader(DataType source, ZoneId zone) {
        if (source == AtomicType.STRING) {
            return javaClass() == String.class ? Value::string : value -> parse(value.string());
        }
        boolean prints = javaClass() == String.class && source.children().isEmpty() && source != AtomicType.BINARY;
        return prints ? value -> ValueText.of(value, source, zone) : null;
    }

    private Object parse(String text) {
        Object parsed;
        if (javaClass().isEnum()) {
            parsed = constants.get(text);
        } else if (javaClass() == UUID.class) {
            parsed = uuid(text);
        } else {
            parsed = text.length() == 1 ? Character.valueOf(text.charAt(0)) : null;
        }
        if (parsed == null) {
            throw misfit(
                    "22018",
                    "cannot hold '" + text + "', which is no " + javaClass().getSimpleName());
        }
        return parsed;
    }

    private static @Nullable UUID uuid(String text) {
        try {
            UUID parsed = UUID.fromString(text);
            // The JDK also takes groups that are too short or too long.
            return parsed.toString().equalsIgnoreCase(text) ? parsed : null;
        } catch (IllegalArgumentException malformed) {
            return null;
        }
    }
}
