package dev.sinter.files.parquet.write;

import dev.sinter.types.ArrayType;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.types.MapType;
import dev.sinter.types.Schema;
import dev.sinter.types.StructType;
import dev.sinter.types.TextLimit;
import java.util.List;
import java.util.Locale;

/** The schema as Spark's JSON, from which a reader restores what Parquet has no type for: intervals and varchar. */
final class SparkSchema {
    static final String KEY = "org.apache.spark.sql.parquet.row.metadata";

    private final StringBuilder json = new StringBuilder();

    private SparkSchema() {}

    static String of(Schema schema) {
        SparkSchema text = new SparkSchema();
        text.struct(schema.fields());
        return text.json.toString();
    }

    private void struct(List<Field> fields) {
        json.append("{\"type\":\"struct\",\"fields\":[");
        for (int i = 0; i < fields.size(); i++) {
            Field field = fields.get(i);
            json.append(i == 0 ? "{\"name\":" : ",{\"name\":");
            string(field.name());
            json.append(",\"type\":");
            type(field.type());
            json.append(",\"nullable\":true,\"metadata\":{");
            TextLimit limit = field.limit();
            if (limit != null) {
                json.append("\"__CHAR_VARCHAR_TYPE_STRING\":");
                string(limit.sql());
            }
            json.append("}}");
        }
        json.append("]}");
    }

    private void type(DataType type) {
        if (type instanceof StructType struct) {
            struct(struct.fieldList());
        } else if (type instanceof ArrayType array) {
            json.append("{\"type\":\"array\",\"elementType\":");
            type(array.element());
            json.append(",\"containsNull\":true}");
        } else if (type instanceof MapType map) {
            json.append("{\"type\":\"map\",\"keyType\":");
            type(map.key());
            json.append(",\"valueType\":");
            type(map.value());
            json.append(",\"valueContainsNull\":true}");
        } else {
            string(type.typeName());
        }
    }

    private void string(String text) {
        json.append('"');
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c < ' ') {
                json.append(String.format(Locale.ROOT, "\\u%04x", (int) c));
            } else {
                json.append(c == '"' || c == '\\' ? "\\" : "").append(c);
            }
        }
        json.append('"');
    }
}
