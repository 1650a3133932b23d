package dev.sinter.function.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.sinter.SinterException;
import dev.sinter.function.document.Schemas;
import dev.sinter.serde.json.JsonText;
import dev.sinter.types.ArrayType;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.types.MapType;
import dev.sinter.types.StructType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Reads a schema in the JSON form that Spark's {@code DataType.json} writes. */
final class JsonSchema {
    private JsonSchema() {}

    static DataType parse(String schema) {
        try (JsonParser parser = JsonText.LENIENT.createParser(schema)) {
            parser.nextToken();
            return field(parser).type();
        } catch (IOException e) {
            throw new SinterException("42K07", "The schema begins as JSON, but is malformed", e);
        }
    }

    /** A field and a type have no key in common but {@code type}, so one method reads both; a type has no name. */
    private static Field field(JsonParser parser) throws IOException {
        if (parser.currentToken() == JsonToken.VALUE_STRING) {
            return new Field("", Schemas.parse(parser.getText()));
        }
        require(parser.currentToken() == JsonToken.START_OBJECT);
        String name = "";
        String kind = "";
        Map<String, DataType> parts = new HashMap<>();
        List<Field> fields = new ArrayList<>();
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            String key = parser.currentName();
            JsonToken token = parser.nextToken();
            if (key.equals("name")) {
                name = parser.getText();
            } else if (key.equals("type") && Set.of("struct", "array", "map").contains(parser.getText())) {
                kind = parser.getText();
            } else if (Set.of("type", "elementType", "keyType", "valueType").contains(key)) {
                parts.put(key, field(parser).type());
            } else if (key.equals("fields") && token == JsonToken.START_ARRAY) {
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    fields.add(field(parser));
                }
            } else {
                parser.skipChildren();
            }
        }
        DataType type = switch (kind) {
            case "struct" -> new StructType(fields);
            case "array" -> new ArrayType(part(parts, "elementType"));
            case "map" -> new MapType(part(parts, "keyType"), part(parts, "valueType"));
            default -> part(parts, "type");
        };
        return new Field(name, type);
    }

    private static DataType part(Map<String, DataType> parts, String key) {
        require(parts.containsKey(key));
        return Objects.requireNonNull(parts.get(key));
    }

    private static void require(boolean holds) {
        if (!holds) {
            throw new SinterException("42K07", "The schema is JSON, but does not describe a type");
        }
    }
}
