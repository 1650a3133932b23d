package dev.sinter.serde.json;

import dev.sinter.serde.FormatOptions;
import dev.sinter.serde.TextPrinter;
import dev.sinter.serde.TextType;
import dev.sinter.text.Utf8Check;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.MapType;
import dev.sinter.types.StructType;
import dev.sinter.vector.ArrayVector;
import dev.sinter.vector.MapVector;
import dev.sinter.vector.ShortBytes;
import dev.sinter.vector.StructVector;
import dev.sinter.vector.Value;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes values of one type as compact JSON straight into bytes, for one worker. It leaves to a {@link JsonWriter}'s generator
 * binary values, maps whose keys are not strings, text that is not UTF-8, and whatever is very long or deep.
 */
final class QuickWriter {
    private static final int MAX_BYTES = 256 << 10;
    private static final byte[] NULL = {'n', 'u', 'l', 'l'};

    /** One type within the whole. */
    private static final class Part {
        final TextType kind;
        final @Nullable TextPrinter printer;
        final Part[] parts;

        /** For a struct, each field's key with its quotes and its colon. */
        final byte[][] keys;

        final Value value = new Value();
        boolean usual;

        Part(DataType type, FormatOptions options, boolean lossless, int depth) {
            kind = TextType.of(type);
            usual = kind != TextType.BINARY
                    && depth < JsonScanner.MAX_DEPTH
                    && !(type instanceof MapType map && map.key() != AtomicType.STRING);
            boolean nested = kind == TextType.NESTED;
            printer = nested || !usual ? null : printer(type, options, lossless);
            List<DataType> children = nested && usual ? type.children() : List.of();
            parts = new Part[children.size()];
            keys = new byte[parts.length][];
            for (int i = 0; i < parts.length; i++) {
                parts[i] = new Part(children.get(i), options, lossless, depth + 1);
                String name =
                        type instanceof StructType struct ? struct.field(i).name() : "";
                keys[i] = key(name.getBytes(StandardCharsets.UTF_8));
                usual &= parts[i].usual
                        && name.equals(new String(name.getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8));
            }
        }

        private static byte[] key(byte[] name) {
            byte[] key = new byte[name.length + (int) JsonStrings.escapeBytes(name, 0, name.length) + 3];
            Arrays.fill(key, (byte) '"');
            key[JsonStrings.escape(name, 0, name.length, key, 1) + 1] = ':';
            return key;
        }
    }

    private final Part root;
    private final boolean writesNulls;
    private final Value printed = new Value();
    private byte[] out = new byte[2 * JsonScanner.PADDING];
    private int length;

    QuickWriter(DataType type, FormatOptions options, boolean lossless) {
        root = new Part(type, options, lossless, 0);
        writesNulls = !options.flag("ignoreNullFields", true);
    }

    static TextPrinter printer(DataType type, FormatOptions options, boolean lossless) {
        boolean exact = lossless && TextType.of(type).isDatetime();
        return TextPrinter.of(type, options, exact ? TextPrinter.Style.LOSSLESS : TextPrinter.Style.SPARK);
    }

    /** Points a holder at a value's text, and says whether it could. */
    boolean write(Value value, Value text) {
        length = 0;
        boolean done = root.usual && value(root, value) && Utf8Check.validEnd(out, 0, length) == length;
        text.setBytes(out, 0, length);
        return done;
    }

    private boolean value(Part part, Value value) {
        if (value.isNull) {
            return append(NULL, 0, NULL.length);
        }
        if (part.printer != null) {
            part.printer.print(value, printed);
            return isQuoted(part.kind, value) ? string(printed) : append(printed.bytes, printed.offset, printed.length);
        }
        if (value.vector instanceof StructVector struct) {
            return fields(part, struct, value.position);
        }
        return value.vector instanceof ArrayVector array
                ? elements(part.parts[0], array, value.position)
                : entries(part, (MapVector) value.vector, value.position);
    }

    /** JSON has no number for NaN or an infinity. */
    private static boolean isQuoted(TextType kind, Value value) {
        if (kind == TextType.DOUBLE || kind == TextType.FLOAT) {
            return !Double.isFinite(value.real);
        }
        return kind != TextType.INTEGER && kind != TextType.DECIMAL && kind != TextType.BOOLEAN;
    }

    private boolean fields(Part struct, StructVector vector, int row) {
        boolean done = put('{');
        for (int i = 0; done && i < struct.parts.length; i++) {
            Part field = struct.parts[i];
            if (!vector.fields[i].read(row, field.value).isNull || writesNulls) {
                done = append(struct.keys[i], 0, struct.keys[i].length) && value(field, field.value) && put(',');
            }
        }
        return done && close('}');
    }

    private boolean elements(Part element, ArrayVector vector, int row) {
        boolean done = put('[');
        for (int i = 0; done && i < vector.lengths[row]; i++) {
            done = value(element, vector.elements.read(vector.starts[row] + i, element.value)) && put(',');
        }
        return done && close(']');
    }

    private boolean entries(Part map, MapVector vector, int row) {
        Part entry = map.parts[1];
        boolean done = put('{');
        for (int i = vector.starts[row]; done && i < vector.starts[row] + vector.lengths[row]; i++) {
            done = string(vector.keys.read(i, map.parts[0].value))
                    && put(':')
                    && value(entry, vector.values.read(i, entry.value))
                    && put(',');
        }
        return done && close('}');
    }

    /** Every item is followed by a comma, and the last of them gives way. */
    private boolean close(char bracket) {
        length -= out[length - 1] == ',' ? 1 : 0;
        return put(bracket);
    }

    private boolean string(Value text) {
        if (!put('"') || !append(text.bytes, text.offset, text.length)) {
            return false;
        }
        int start = length - text.length;
        out[length] = '"';
        if (JsonScanner.plainEnd(out, start) < length) {
            if (!reserve(JsonStrings.escapeBytes(text.bytes, text.offset, text.length))) {
                return false;
            }
            length = JsonStrings.escape(text.bytes, text.offset, text.length, out, start);
        }
        return put('"');
    }

    private boolean put(char mark) {
        if (!reserve(1)) {
            return false;
        }
        out[length++] = (byte) mark;
        return true;
    }

    private boolean append(byte[] bytes, int offset, int count) {
        if (!reserve(count)) {
            return false;
        }
        ShortBytes.append(bytes, offset, out, length, count);
        length += count;
        return true;
    }

    private boolean reserve(long count) {
        long needed = length + count + JsonScanner.PADDING;
        if (needed > out.length && needed <= MAX_BYTES) {
            out = Arrays.copyOf(out, (int) Math.min(MAX_BYTES, 2 * needed));
        }
        return needed <= out.length;
    }
}
