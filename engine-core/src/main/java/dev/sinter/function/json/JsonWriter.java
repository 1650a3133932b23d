package dev.sinter.function.json;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.sinter.SinterException;
import dev.sinter.function.document.FormatOptions;
import dev.sinter.function.document.ValueFormats;
import dev.sinter.text.Names;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.Layout;
import dev.sinter.types.MapType;
import dev.sinter.types.StructType;
import dev.sinter.vector.ArrayVector;
import dev.sinter.vector.MapVector;
import dev.sinter.vector.NestedVector;
import dev.sinter.vector.StructVector;
import dev.sinter.vector.Value;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Writes values of one type as JSON text, for one worker. */
public final class JsonWriter {
    /** Writes a value that is not NULL. */
    private interface Part {
        void write(Value value, JsonGenerator out) throws IOException;
    }

    private final FormatOptions options;
    private final boolean pretty;
    private final boolean asciiOnly;
    private final boolean lossless;
    private final Part root;
    private final JsonBuffer buffer = new JsonBuffer();

    JsonWriter(DataType type, FormatOptions options) {
        this(type, options, false);
    }

    /**
     * @param lossless whether values must read back equal, where Spark cuts a timestamp to milliseconds and names a
     *     map's member by the number that stores its key
     */
    public JsonWriter(DataType type, FormatOptions options, boolean lossless) {
        this.lossless = lossless;
        this.options = options;
        this.pretty = options.flag("pretty", false);
        this.asciiOnly = options.flag("writeNonAsciiCharacterAsCodePoint", false);
        this.root = part(type);
    }

    /** Throws what is wrong with a type or the options, even if no row comes. */
    static void check(DataType type, FormatOptions options) {
        new JsonWriter(type, options);
    }

    void write(Value value, Value out) {
        try (JsonGenerator generator = buffer.start(asciiOnly ? JsonText.LENIENT : JsonText.OUTPUT)) {
            if (pretty) {
                generator.useDefaultPrettyPrinter();
            }
            if (asciiOnly) {
                generator.setHighestNonEscapedChar(0x7F);
            }
            root.write(value, generator);
        } catch (IOException e) {
            JsonText.requireWithinLimits(e);
            throw new SinterException("22023", "A value cannot be written as JSON: " + e.getMessage(), e);
        }
        buffer.pointTo(out);
    }

    /** Adds a value, which may be NULL, to what a generator has written. */
    public void write(Value value, JsonGenerator out) throws IOException {
        writeOrNull(root, value, out);
    }

    private UnaryOperator<Value> formatter(DataType type) {
        UnaryOperator<Value> usual = ValueFormats.formatter(type, options);
        boolean zoned = type == AtomicType.TIMESTAMP;
        String option = zoned ? "timestampFormat" : "timestampNTZFormat";
        if (!lossless || (!zoned && type != AtomicType.TIMESTAMP_NTZ) || options.get(option) != null) {
            return usual;
        }
        // Five letters add the seconds of an offset that has some, as local mean times do.
        String offset = zoned ? "XXXXX" : "";
        UnaryOperator<Value> millis = formatter(type, option, "yyyy-MM-dd'T'HH:mm:ss.SSS" + offset);
        UnaryOperator<Value> micros = formatter(type, option, "yyyy-MM-dd'T'HH:mm:ss.SSSSSS" + offset);
        return value -> (value.low % 1000 == 0 ? millis : micros).apply(value);
    }

    private UnaryOperator<Value> formatter(DataType type, String option, String pattern) {
        return ValueFormats.formatter(type, new FormatOptions(Map.of(Names.key(option), pattern), options.zone()));
    }

    private Part part(DataType type) {
        if (type instanceof StructType struct) {
            return fields(struct);
        }
        if (type instanceof ArrayType array) {
            return elements(array);
        }
        if (type instanceof MapType map) {
            return entries(map);
        }
        if (type == AtomicType.BOOLEAN || type == AtomicType.NULL) {
            return (value, out) -> out.writeBoolean(value.isTrue());
        }
        if (type == AtomicType.BINARY) {
            return (value, out) -> out.writeBinary(value.bytes, value.offset, value.length);
        }
        if (type.isIntegral()) {
            return (value, out) -> out.writeNumber(value.low);
        }
        UnaryOperator<Value> formatter = formatter(type);
        return (value, out) -> {
            Value text = formatter.apply(value);
            if (type instanceof DecimalType || (type.isFloating() && Double.isFinite(value.real))) {
                out.writeNumber(text.string());
            } else {
                out.writeString(text.string());
            }
        };
    }

    private Part fields(StructType struct) {
        boolean writesNulls = !options.flag("ignoreNullFields", true);
        Part[] parts = new Part[struct.size()];
        Arrays.setAll(parts, i -> part(struct.field(i).type()));
        Value field = new Value();
        return (value, out) -> {
            out.writeStartObject();
            for (int i = 0; i < parts.length; i++) {
                ((StructVector) value.vector).fields[i].read(value.position, field);
                if (writesNulls || !field.isNull) {
                    out.writeFieldName(struct.field(i).name());
                    writeOrNull(parts[i], field, out);
                }
            }
            out.writeEndObject();
        };
    }

    private Part elements(ArrayType array) {
        Part part = part(array.element());
        Value element = new Value();
        return (value, out) -> {
            ArrayVector arrays = (ArrayVector) value.vector;
            int start = arrays.starts[value.position];
            out.writeStartArray();
            for (int i = 0; i < arrays.lengths[value.position]; i++) {
                writeOrNull(part, arrays.elements.read(start + i, element), out);
            }
            out.writeEndArray();
        };
    }

    private Part entries(MapType map) {
        Function<Value, String> name = name(map.key());
        Part part = part(map.value());
        Value held = new Value();
        return (value, out) -> {
            MapVector maps = (MapVector) value.vector;
            int start = maps.starts[value.position];
            out.writeStartObject();
            for (int i = 0; i < maps.lengths[value.position]; i++) {
                out.writeFieldName(name.apply(maps.keys.read(start + i, held)));
                writeOrNull(part, maps.values.read(start + i, held), out);
            }
            out.writeEndObject();
        };
    }

    /** Spark names a member by the form in which it stores the key: a date by its days, a struct by its fields. */
    private Function<Value, String> name(DataType key) {
        if (!lossless && key.layout() == Layout.NESTED && !(key instanceof MapType)) {
            List<Function<Value, String>> names = new ArrayList<>();
            for (DataType part : key.children()) {
                names.add(name(part));
            }
            return value -> {
                StringJoiner text = new StringJoiner(",", "[", "]");
                int position = 0;
                for (Value part : ((NestedVector) value.vector).parts(value.position)) {
                    Function<Value, String> partName = names.get(key instanceof StructType ? position++ : 0);
                    text.add(part.isNull ? "null" : partName.apply(part));
                }
                return text.toString();
            };
        }
        if (key == AtomicType.BINARY || key.layout() == Layout.NESTED) {
            throw SinterException.unsupported("a map with keys of type " + key.sql() + " as JSON");
        }
        if (!lossless && !key.isNumeric() && (key.layout() == Layout.INT || key.layout() == Layout.LONG)) {
            return value -> Long.toString(value.low);
        }
        UnaryOperator<Value> formatter = formatter(key);
        return value -> formatter.apply(value).string();
    }

    private static void writeOrNull(Part part, Value value, JsonGenerator out) throws IOException {
        if (value.isNull) {
            out.writeNull();
        } else {
            part.write(value, out);
        }
    }
}
