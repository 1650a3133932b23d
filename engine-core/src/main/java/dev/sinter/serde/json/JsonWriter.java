package dev.sinter.serde.json;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.sinter.SinterException;
import dev.sinter.serde.FormatOptions;
import dev.sinter.serde.TextPrinter;
import dev.sinter.serde.TextType;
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
import java.util.StringJoiner;
import java.util.function.Function;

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
    private final QuickWriter quick;
    private final JsonBuffer buffer = new JsonBuffer();

    public JsonWriter(DataType type, FormatOptions options) {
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
        this.quick = new QuickWriter(type, options, lossless);
    }

    /** Throws what is wrong with a type or the options, even if no row comes. */
    public static void check(DataType type, FormatOptions options) {
        new JsonWriter(type, options);
    }

    /** Points a holder at a value's compact text, or returns false if that takes a generator. */
    public boolean writeQuickly(Value value, Value out) {
        return quick.write(value, out);
    }

    public void write(Value value, Value out) {
        if (!pretty && !asciiOnly && quick.write(value, out)) {
            return;
        }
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

    private Function<Value, String> text(DataType type) {
        TextPrinter printer = QuickWriter.printer(type, options, lossless);
        Value out = new Value();
        return value -> {
            printer.print(value, out);
            return out.string();
        };
    }

    private Part part(DataType type) {
        return switch (TextType.of(type)) {
            case NULL, BOOLEAN -> (value, out) -> out.writeBoolean(value.isTrue());
            case INTEGER -> (value, out) -> out.writeNumber(value.low);
            case BINARY -> (value, out) -> out.writeBinary(value.bytes, value.offset, value.length);
            case FLOAT, DOUBLE, DECIMAL -> number(type);
            case VARIANT -> {
                Function<Value, String> json = text(type);
                yield (value, out) -> out.writeRawValue(json.apply(value));
            }
            case STRING, DATE, TIMESTAMP, LOCAL_TIMESTAMP, CAST, CALENDAR_INTERVAL, OPAQUE -> {
                Function<Value, String> text = text(type);
                yield (value, out) -> out.writeString(text.apply(value));
            }
            case NESTED ->
                type instanceof StructType struct
                        ? fields(struct)
                        : type instanceof MapType map ? entries(map) : elements((ArrayType) type);
        };
    }

    /** JSON has no number for NaN or an infinity. */
    private Part number(DataType type) {
        Function<Value, String> text = text(type);
        return (value, out) -> {
            if (type instanceof DecimalType || Double.isFinite(value.real)) {
                out.writeNumber(text.apply(value));
            } else {
                out.writeString(text.apply(value));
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
        return text(key);
    }

    private static void writeOrNull(Part part, Value value, JsonGenerator out) throws IOException {
        if (value.isNull) {
            out.writeNull();
        } else {
            part.write(value, out);
        }
    }
}
