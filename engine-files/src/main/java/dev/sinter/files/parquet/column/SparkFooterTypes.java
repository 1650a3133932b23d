package dev.sinter.files.parquet.column;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.sinter.SinterException;
import dev.sinter.files.parquet.metadata.Footer;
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
import org.jspecify.annotations.Nullable;

/** The types that Parquet cannot name, intervals and void, from the schema that Spark puts in a footer as JSON. */
final class SparkFooterTypes {
    static final String KEY = "org.apache.spark.sql.parquet.row.metadata";

    private SparkFooterTypes() {}

    static boolean mentionsVoid(Footer footer) {
        return footer.properties().getOrDefault(KEY, "").contains("\"void\"");
    }

    static StructType refine(StructType inferred, Footer footer) {
        String json = footer.properties().getOrDefault(KEY, "");
        if (!ParquetTypes.mayDeclareOthers(json)) {
            return inferred;
        }
        try (JsonParser parser = new JsonFactory().createParser(json)) {
            parser.nextToken();
            return (StructType) refine(inferred, tree(parser));
        } catch (IOException | IllegalArgumentException e) {
            throw new SinterException("22000", "the Spark schema in the footer is malformed", e);
        }
    }

    private static DataType refine(DataType type, @Nullable Object declared) {
        if (declared instanceof String name) {
            return ParquetTypes.declaredAs(type, name);
        }
        if (!(declared instanceof Map<?, ?> members)) {
            return type;
        }
        if (type instanceof ArrayType array) {
            return new ArrayType(refine(array.element(), members.get("elementType")));
        }
        if (type instanceof MapType map) {
            return new MapType(
                    refine(map.key(), members.get("keyType")), refine(map.value(), members.get("valueType")));
        }
        if (type instanceof StructType struct && members.get("fields") instanceof List<?> list) {
            Map<Object, Object> types = new HashMap<>();
            for (Object element : list) {
                if (element instanceof Map<?, ?> field) {
                    types.put(field.get("name"), field.get("type"));
                }
            }
            List<Field> fields = new ArrayList<>();
            for (Field field : struct.fieldList()) {
                fields.add(new Field(field.name(), refine(field.type(), types.get(field.name()))));
            }
            return new StructType(fields);
        }
        return type;
    }

    /** The value at the parser's token as maps, lists and strings. The parser limits the nesting. */
    private static Object tree(JsonParser parser) throws IOException {
        if (parser.currentToken() == JsonToken.START_OBJECT) {
            Map<String, Object> members = new HashMap<>();
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                parser.nextToken();
                members.put(name, tree(parser));
            }
            return members;
        }
        if (parser.currentToken() == JsonToken.START_ARRAY) {
            List<Object> elements = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                elements.add(tree(parser));
            }
            return elements;
        }
        return parser.getText();
    }
}
