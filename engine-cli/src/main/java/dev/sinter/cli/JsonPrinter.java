package dev.sinter.cli;

import dev.sinter.result.JavaValues;
import dev.sinter.result.RowCursor;
import dev.sinter.result.TerminalText;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.types.Layout;
import dev.sinter.types.MapType;
import dev.sinter.types.StructType;
import dev.sinter.types.ops.ValueText;
import dev.sinter.vector.ArrayVector;
import dev.sinter.vector.NestedVector;
import dev.sinter.vector.Value;
import java.io.IOException;
import java.io.Writer;
import java.util.Base64;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** A JSON array with an object for each row. What JSON has no value for, NaN included, becomes a string. */
final class JsonPrinter {
    private final RowCursor rows;
    private final Writer out;

    JsonPrinter(RowCursor rows, Writer out) {
        this.rows = rows;
        this.out = out;
    }

    void print() throws IOException {
        List<String> keys = distinctKeys();
        out.write('[');
        boolean first = true;
        while (rows.next()) {
            out.write(first ? "\n{" : ",\n{");
            first = false;
            for (int i = 0; i < keys.size(); i++) {
                out.write(i == 0 ? "" : ",");
                string(keys.get(i));
                out.write(':');
                value(rows.value(i), rows.schema().field(i).type());
            }
            out.write('}');
        }
        out.write(first ? "]\n" : "\n]\n");
    }

    /** Parsers keep one value for a repeated key, so a column whose name repeats gets a number. */
    private List<String> distinctKeys() {
        Set<String> names = new HashSet<>();
        for (Field field : rows.schema().fields()) {
            names.add(field.name());
        }
        Set<String> keys = new LinkedHashSet<>();
        for (Field field : rows.schema().fields()) {
            String key = field.name();
            for (int n = 2; keys.contains(key) || (n > 2 && names.contains(key)); n++) {
                key = field.name() + "_" + n;
            }
            keys.add(key);
        }
        return List.copyOf(keys);
    }

    private void value(Value value, DataType type) throws IOException {
        if (value.isNull) {
            out.write("null");
        } else if (type instanceof ArrayType) {
            array((ArrayVector) value.vector, value.position);
        } else if (type.layout() == Layout.NESTED) {
            object(((NestedVector) value.vector).parts(value.position), type);
        } else if (type == AtomicType.VARIANT) {
            out.write(ValueText.of(value, type, rows.zone()));
        } else if (type == AtomicType.BINARY) {
            string(Base64.getEncoder().encodeToString((byte[]) JavaValues.of(value, type)));
        } else if (type.isFloating() ? Double.isFinite(value.real) : (type.isNumeric() || type == AtomicType.BOOLEAN)) {
            out.write(ValueText.of(value, type, rows.zone()));
        } else {
            string(ValueText.of(value, type, rows.zone()));
        }
    }

    private void array(ArrayVector arrays, int row) throws IOException {
        Value element = new Value();
        out.write('[');
        for (int i = 0; i < arrays.lengths[row]; i++) {
            out.write(i == 0 ? "" : ",");
            value(arrays.elements.read(arrays.starts[row] + i, element), arrays.elements.type);
        }
        out.write(']');
    }

    /** A struct, or a map with its keys as text. */
    private void object(List<Value> parts, DataType type) throws IOException {
        out.write('{');
        for (int i = 0; i < parts.size(); i++) {
            out.write(i == 0 ? "" : ",");
            Field member = type instanceof MapType map
                    ? new Field(ValueText.of(parts.get(i++), map.key(), rows.zone()), map.value())
                    : ((StructType) type).field(i);
            string(member.name());
            out.write(':');
            value(parts.get(i), member.type());
        }
        out.write('}');
    }

    private void string(String text) throws IOException {
        out.write('"');
        int plain = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '"' || c == '\\' || TerminalText.steers(c)) {
                out.write(text, plain, i - plain);
                out.write(
                        switch (c) {
                            case '"', '\\' -> "\\" + c;
                            case '\n' -> "\\n";
                            case '\t' -> "\\t";
                            default -> "\\u" + HexFormat.of().toHexDigits(c);
                        });
                plain = i + 1;
            }
        }
        out.write(text, plain, text.length() - plain);
        out.write('"');
    }
}
