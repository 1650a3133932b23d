package dev.sinter.types;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.sinter.SinterException;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Types in Spark's JSON form. */
final class TypeJson {
    private static final JsonFactory JSON =
            JsonFactory.builder().enable(JsonReadFeature.ALLOW_SINGLE_QUOTES).build();

    private TypeJson() {}

    static String write(DataType type, boolean pretty) {
        return text(tree(type), pretty);
    }

    static DataType read(String json) {
        return type(parse(json));
    }

    /** Maps, lists and scalars as JSON. */
    static String text(Object tree, boolean pretty) {
        StringWriter text = new StringWriter();
        try (JsonGenerator out = JSON.createGenerator(text)) {
            print(tree, pretty ? out.useDefaultPrettyPrinter() : out);
        } catch (IOException e) {
            throw new SinterException("54001", "A type is nested too deeply for JSON", e);
        }
        return text.toString();
    }

    /** JSON as maps, lists and scalars. The parser limits the nesting. */
    static @Nullable Object parse(String json) {
        try (JsonParser parser = JSON.createParser(json)) {
            if (parser.nextToken() == null) {
                throw notAType();
            }
            return value(parser);
        } catch (IOException e) {
            throw new SinterException("42K07", "The schema begins as JSON, but is malformed", e);
        }
    }

    private static Object tree(DataType type) {
        if (type instanceof StructType struct) {
            List<Object> fields = new ArrayList<>();
            for (StructField field : struct.fields()) {
                fields.add(object(
                        "name",
                        field.name(),
                        "type",
                        tree(field.dataType()),
                        "nullable",
                        field.nullable(),
                        "metadata",
                        field.metadata()));
            }
            return object("type", "struct", "fields", fields);
        } else if (type instanceof ArrayType array) {
            return object("type", "array", "elementType", tree(array.element()), "containsNull", array.containsNull());
        } else if (type instanceof MapType map) {
            return object(
                    "type",
                    "map",
                    "keyType",
                    tree(map.key()),
                    "valueType",
                    tree(map.value()),
                    "valueContainsNull",
                    map.valueContainsNull());
        }
        return type.typeName();
    }

    private static Map<Object, Object> object(Object... keysAndValues) {
        Map<Object, Object> members = new LinkedHashMap<>();
        for (int i = 0; i < keysAndValues.length; i += 2) {
            members.put(keysAndValues[i], keysAndValues[i + 1]);
        }
        return members;
    }

    private static DataType type(@Nullable Object tree) {
        if (tree instanceof String name) {
            return DataType.fromDDL(name.equals("null") ? "void" : name);
        }
        Map<?, ?> members = as(Map.class, tree);
        return switch (as(String.class, members.get("type"))) {
            case "array" ->
                new ArrayType(type(members.get("elementType")), !Boolean.FALSE.equals(members.get("containsNull")));
            case "map" ->
                new MapType(
                        type(members.get("keyType")),
                        type(members.get("valueType")),
                        !Boolean.FALSE.equals(members.get("valueContainsNull")));
            case "struct" -> struct(as(List.class, members.get("fields")));
            case "udt" -> type(members.get("sqlType"));
            default -> throw notAType();
        };
    }

    private static StructType struct(List<?> listed) {
        StructField[] fields = new StructField[listed.size()];
        for (int i = 0; i < fields.length; i++) {
            Map<?, ?> field = as(Map.class, listed.get(i));
            refuseCollations(field.get("metadata"));
            fields[i] = new StructField(
                    as(String.class, field.get("name")),
                    type(field.get("type")),
                    !Boolean.FALSE.equals(field.get("nullable")),
                    field.get("metadata") instanceof Map<?, ?> entries ? Metadata.of(entries) : Metadata.empty());
        }
        return new StructType(fields);
    }

    /** Spark keeps the collations of a field's strings in its metadata. To pass over them would change comparisons. */
    private static void refuseCollations(@Nullable Object metadata) {
        if (metadata instanceof Map<?, ?> entries && entries.get("__COLLATIONS") instanceof Map<?, ?> collations) {
            for (Object collation : collations.values()) {
                if (!"spark.UTF8_BINARY".equalsIgnoreCase(String.valueOf(collation))) {
                    throw SinterException.unsupported("the collation " + collation);
                }
            }
        }
    }

    private static <T> T as(Class<T> kind, @Nullable Object value) {
        if (value == null || !kind.isInstance(value)) {
            throw notAType();
        }
        return kind.cast(value);
    }

    private static SinterException notAType() {
        return new SinterException("42K07", "The schema is JSON, but does not describe a type");
    }

    private static @Nullable Object value(JsonParser parser) throws IOException {
        switch (parser.currentToken()) {
            case START_OBJECT -> {
                Map<String, @Nullable Object> members = new LinkedHashMap<>();
                for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                    parser.nextToken();
                    members.put(name, value(parser));
                }
                return members;
            }
            case START_ARRAY -> {
                List<@Nullable Object> elements = new ArrayList<>();
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    elements.add(value(parser));
                }
                return elements;
            }
            default -> {
                return scalar(parser);
            }
        }
    }

    private static @Nullable Object scalar(JsonParser parser) throws IOException {
        return switch (parser.currentToken()) {
            case VALUE_NUMBER_INT -> parser.getLongValue();
            case VALUE_NUMBER_FLOAT -> parser.getDoubleValue();
            case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
            case VALUE_NULL -> null;
            default -> parser.getText();
        };
    }

    private static void print(@Nullable Object value, JsonGenerator out) throws IOException {
        if (value instanceof Metadata metadata) {
            print(metadata.entries(), out);
        } else if (value instanceof Map<?, ?> members) {
            out.writeStartObject();
            for (Map.Entry<?, ?> member : members.entrySet()) {
                out.writeFieldName((String) member.getKey());
                print(member.getValue(), out);
            }
            out.writeEndObject();
        } else if (value instanceof List<?> elements) {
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
