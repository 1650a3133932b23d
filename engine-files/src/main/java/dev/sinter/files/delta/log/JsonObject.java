package dev.sinter.files.delta.log;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.sinter.SinterException;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A JSON object, or a row of a checkpoint. Its members are strings, booleans, longs, decimals, doubles, lists and maps. A
 * member that is null counts as missing, and one of the wrong type is an {@link IllegalArgumentException}.
 */
public record JsonObject(Map<String, @Nullable Object> members) {
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build();

    /** An object of names and values in turn, less those whose value is null. */
    public static JsonObject of(@Nullable Object... namesAndValues) {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            Object value = namesAndValues[i + 1];
            if (value != null) {
                members.put(
                        String.valueOf(namesAndValues[i]), value instanceof JsonObject inner ? inner.members : value);
            }
        }
        return new JsonObject(members);
    }

    public static JsonObject parse(String text) {
        try (JsonParser parser = JSON.createParser(text)) {
            parser.nextToken();
            JsonObject object = from(value(parser));
            if (parser.nextToken() != null) {
                throw new IllegalArgumentException("text follows a JSON object");
            }
            return object;
        } catch (IOException e) {
            throw new IllegalArgumentException("malformed JSON", e);
        }
    }

    /** Hands on the objects of a stream one by one. */
    static void parseAll(InputStream in, Consumer<JsonObject> objects) throws IOException {
        try (JsonParser parser = JSON.createParser(in)) {
            try {
                while (parser.nextToken() != null) {
                    objects.accept(from(value(parser)));
                }
            } catch (JsonProcessingException | IllegalArgumentException e) {
                String cause =
                        e instanceof JsonProcessingException ? "the JSON is malformed or cut short" : e.getMessage();
                throw new IllegalArgumentException(
                        cause + " in line " + parser.currentLocation().getLineNr(), e);
            }
        }
    }

    /** A member's value, or an element of a list, as an object. */
    @SuppressWarnings("unchecked")
    public static JsonObject from(@Nullable Object value) {
        if (value instanceof Map<?, ?> members) {
            return new JsonObject((Map<String, @Nullable Object>) members);
        }
        throw new IllegalArgumentException("a JSON object is expected");
    }

    public @Nullable Object get(String name) {
        return members.get(name);
    }

    public String text(String name) {
        return required(name, optionalText(name));
    }

    public @Nullable String optionalText(String name) {
        return typed(name, String.class);
    }

    public long number(String name) {
        return required(name, optionalNumber(name));
    }

    public @Nullable Long optionalNumber(String name) {
        return typed(name, Long.class);
    }

    public boolean flag(String name, boolean otherwise) {
        return Objects.requireNonNullElse(typed(name, Boolean.class), otherwise);
    }

    public @Nullable JsonObject object(String name) {
        return typed(name, Map.class) == null ? null : from(get(name));
    }

    /** Empty if the member is missing. */
    public List<?> list(String name) {
        List<?> elements = typed(name, List.class);
        return elements == null ? List.of() : elements;
    }

    /** A list of strings, which is empty if the member is missing. */
    public List<String> texts(String name) {
        List<String> texts = new ArrayList<>();
        for (Object element : list(name)) {
            if (!(element instanceof String text)) {
                throw new IllegalArgumentException("`" + name + "` must hold strings");
            }
            texts.add(text);
        }
        return texts;
    }

    /** A map whose values may be null, which is empty if the member is missing. */
    public Map<String, @Nullable String> textMap(String name) {
        JsonObject object = object(name);
        if (object == null || object.members.isEmpty()) {
            return Collections.emptyMap();
        }
        Map<String, @Nullable String> texts = new LinkedHashMap<>(2 * object.members.size());
        object.members.forEach((key, value) -> texts.put(key, value == null ? null : value.toString()));
        return Collections.unmodifiableMap(texts);
    }

    /** As {@link #textMap}, less the nulls. */
    public Map<String, String> properties(String name) {
        Map<String, String> properties = new LinkedHashMap<>();
        textMap(name).forEach((key, value) -> {
            if (value != null) {
                properties.put(key, value);
            }
        });
        return properties;
    }

    /** On one line. */
    public String json() {
        return json(members);
    }

    /** Any value that a member can have, on one line. */
    public static String json(@Nullable Object value) {
        StringWriter text = new StringWriter();
        try (JsonGenerator out = JSON.createGenerator(text)) {
            print(value, out);
        } catch (IOException e) {
            throw new SinterException("54001", "A value is nested too deeply for a Delta log", e);
        }
        return text.toString();
    }

    private <T> @Nullable T typed(String name, Class<T> kind) {
        Object value = members.get(name);
        if (value != null && !kind.isInstance(value)) {
            throw new IllegalArgumentException("`" + name + "` has the wrong type");
        }
        return kind.cast(value);
    }

    private static <T> T required(String name, @Nullable T value) {
        if (value == null) {
            throw new IllegalArgumentException("`" + name + "` is missing");
        }
        return value;
    }

    /** The parser limits the nesting. */
    private static @Nullable Object value(JsonParser parser) throws IOException {
        JsonToken token = parser.currentToken();
        if (token == JsonToken.START_OBJECT) {
            Map<String, @Nullable Object> members = new LinkedHashMap<>();
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                parser.nextToken();
                members.put(name, value(parser));
            }
            return members;
        } else if (token == JsonToken.START_ARRAY) {
            List<@Nullable Object> elements = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                elements.add(value(parser));
            }
            return elements;
        } else if (token == null || token == JsonToken.VALUE_NULL) {
            return null;
        } else if (token.isBoolean()) {
            return parser.getBooleanValue();
        } else if (!token.isNumeric() || parser.isNaN()) {
            return parser.getText();
        } else if (token == JsonToken.VALUE_NUMBER_INT && parser.getNumberType() != JsonParser.NumberType.BIG_INTEGER) {
            return parser.getLongValue();
        }
        return parser.getDecimalValue();
    }

    private static void print(@Nullable Object value, JsonGenerator out) throws IOException {
        if (value instanceof JsonObject object) {
            print(object.members, out);
        } else if (value instanceof Map<?, ?> members) {
            out.writeStartObject();
            for (Map.Entry<?, ?> member : members.entrySet()) {
                out.writeFieldName(String.valueOf(member.getKey()));
                print(member.getValue(), out);
            }
            out.writeEndObject();
        } else if (value instanceof Collection<?> elements) {
            out.writeStartArray();
            for (Object element : elements) {
                print(element, out);
            }
            out.writeEndArray();
        } else {
            out.writeObject(value);
        }
    }
}
