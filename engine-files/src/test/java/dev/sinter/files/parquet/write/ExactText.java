package dev.sinter.files.parquet.write;

import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.Field;
import dev.sinter.types.MapType;
import dev.sinter.types.StructType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.NestedVector;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;

/** One lossless text for a value, made here from a vector and by DuckDB from an expression. */
final class ExactText {
    private ExactText() {}

    static List<String> rows(ColumnarBatch batch) {
        List<String> rows = new ArrayList<>();
        for (int row = 0; row < batch.size; row++) {
            StringJoiner text = new StringJoiner("|");
            for (ColumnVector column : batch.columns) {
                text.add(of(column, row));
            }
            rows.add(text.toString());
        }
        return rows;
    }

    static String of(ColumnVector vector, int row) {
        if (vector.isNull(row)) {
            return "NULL";
        }
        if (vector instanceof NestedVector nested) {
            StringJoiner text = new StringJoiner(",", "[", "]");
            for (int i = 0; i < nested.length(row); i++) {
                for (ColumnVector child : nested.children) {
                    text.add(of(child, nested.start(row) + i));
                }
            }
            return text.toString();
        }
        Value value = vector.read(row, new Value());
        if (vector.type instanceof DecimalType decimal) {
            return value.decimal(decimal).toPlainString().replace("0.", ".");
        }
        return switch (vector.type.layout()) {
            case BYTES -> "x" + HexFormat.of().formatHex(value.bytes, value.offset, value.offset + value.length);
            case FLOAT -> String.valueOf(Float.floatToIntBits((float) value.real));
            case DOUBLE -> String.valueOf(Double.doubleToLongBits(value.real));
            default -> String.valueOf(value.low);
        };
    }

    static String sql(String value, DataType type, int depth) {
        String item = "item" + depth;
        String text;
        if (type instanceof ArrayType array) {
            text = joined(value, item, sql(item, array.element(), depth + 1));
        } else if (type instanceof MapType map) {
            String entry = sql(item + "['key']", map.key(), depth + 1) + "||','||"
                    + sql(item + "['value']", map.value(), depth + 1);
            text = joined("map_entries(" + value + ")", item, entry);
        } else if (type instanceof StructType struct) {
            StringJoiner fields = new StringJoiner("||','||", "'['||", "||']'");
            for (Field field : struct.fieldList()) {
                fields.add(sql(value + "['" + field.name() + "']", field.type(), depth + 1));
            }
            text = fields.toString();
        } else {
            text = primitive(type).formatted(value);
        }
        return "(CASE WHEN " + value + " IS NULL THEN 'NULL' ELSE " + text + " END)";
    }

    private static String joined(String list, String item, String text) {
        return "'['||coalesce(list_aggregate(list_transform(" + list + ", lambda " + item + ": " + text
                + "), 'string_agg', ','), '')||']'";
    }

    private static String primitive(DataType type) {
        if (!(type instanceof AtomicType atomic)) {
            return "replace(%s::VARCHAR, '0.', '.')";
        }
        return switch (atomic) {
            case STRING, BINARY -> "'x'||lower(hex(%s))";
            case FLOAT -> "%s::BIT::INT::VARCHAR";
            case DOUBLE -> "%s::BIT::BIGINT::VARCHAR";
            case DATE -> "(%s - DATE '1970-01-01')::VARCHAR";
            case TIMESTAMP, TIMESTAMP_NTZ -> "epoch_us(%s)::VARCHAR";
            default -> "%s::BIGINT::VARCHAR";
        };
    }
}
