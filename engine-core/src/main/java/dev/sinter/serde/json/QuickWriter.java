package dev.sinter.serde.json;

import static dev.sinter.serde.json.JsonScanner.DECLINED;

import dev.sinter.serde.FormatOptions;
import dev.sinter.serde.TextPrinter;
import dev.sinter.serde.TextType;
import dev.sinter.serde.csv.SwarSearch;
import dev.sinter.text.DoubleText;
import dev.sinter.text.JsonEscapes;
import dev.sinter.text.ScalarText;
import dev.sinter.text.Utf8Check;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.MapType;
import dev.sinter.types.StructType;
import dev.sinter.vector.ArrayVector;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.IntVector;
import dev.sinter.vector.LongVector;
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
 *
 * <p>Each method takes a position in the output, and returns the one after what it has written, or {@link JsonScanner#DECLINED}.
 */
final class QuickWriter {
    private static final int MAX_BYTES = 256 << 10;

    /** Reserved beyond each item, for a number, the marks around it, and the words that overrun it. */
    private static final int SPARE_BYTES = 96;

    private static final long NULL = 'n' | ('u' << 8) | ('l' << 16) | ('l' << 24);

    /** One type within the whole. */
    private static final class Part {
        final TextType kind;
        final @Nullable TextPrinter printer;
        final Part[] parts;

        /** Whether its text is a time that no pattern spells, which needs no escapes. */
        final boolean plain;

        /** For a field, its key with the quotes and the colon, in whole words. */
        final long[] key;

        final int keyLength;
        final Value value = new Value();
        boolean usual;

        Part(String name, DataType type, FormatOptions options, boolean lossless, int depth) {
            byte[] encoded = name.getBytes(StandardCharsets.UTF_8);
            keyLength = encoded.length + (int) JsonEscapes.escapeBytes(encoded, 0, encoded.length) + 3;
            byte[] quoted = new byte[keyLength + Long.BYTES];
            Arrays.fill(quoted, (byte) '"');
            quoted[JsonEscapes.escape(encoded, 0, encoded.length, quoted, 1) + 1] = ':';
            key = new long[(keyLength + Long.BYTES - 1) / Long.BYTES];
            for (int i = 0; i < key.length; i++) {
                key[i] = SwarSearch.at(quoted, Long.BYTES * i);
            }
            kind = TextType.of(type);
            plain = kind.isDatetime() && options.pattern(type) == null;
            usual = kind != TextType.BINARY
                    && depth < JsonScanner.MAX_DEPTH
                    && !(type instanceof MapType map && map.key() != AtomicType.STRING)
                    && name.equals(new String(encoded, StandardCharsets.UTF_8));
            boolean nested = kind == TextType.NESTED;
            printer = nested || !usual ? null : printer(type, options, lossless);
            List<DataType> children = nested && usual ? type.children() : List.of();
            parts = new Part[children.size()];
            for (int i = 0; i < parts.length; i++) {
                String field =
                        type instanceof StructType struct ? struct.field(i).name() : "";
                parts[i] = new Part(field, children.get(i), options, lossless, depth + 1);
                usual &= parts[i].usual;
            }
        }
    }

    private final Part root;
    private final boolean writesNulls;
    private final Value printed = new Value();
    private final StringBuilder digits = new StringBuilder();
    private byte[] out = new byte[2 * SPARE_BYTES];

    QuickWriter(DataType type, FormatOptions options, boolean lossless) {
        root = new Part("", type, options, lossless, 0);
        writesNulls = !options.flag("ignoreNullFields", true);
    }

    static TextPrinter printer(DataType type, FormatOptions options, boolean lossless) {
        boolean exact = lossless && TextType.of(type).isDatetime();
        return TextPrinter.of(type, options, exact ? TextPrinter.Style.LOSSLESS : TextPrinter.Style.SPARK);
    }

    /** Points a holder at a value's text, and says whether it could. */
    boolean write(Value value, Value text) {
        int end = root.usual ? value(root, value, 0) : DECLINED;
        text.setBytes(out, 0, Math.max(0, end));
        return end >= 0;
    }

    /** Writes a row of a vector and a comma, of which the last gives way to the closing bracket. */
    private int item(Part part, ColumnVector vector, int row, int at) {
        int end;
        if (!reserve(at, 0)) {
            return DECLINED;
        } else if (part.kind == TextType.INTEGER && !vector.isNull(row)) {
            long number = vector instanceof LongVector longs ? longs.values[row] : ((IntVector) vector).values[row];
            end = ScalarText.writeInteger(out, at, number);
        } else if (part.kind == TextType.STRING && vector instanceof BytesVector strings && !vector.isNull(row)) {
            end = string(strings.data, strings.starts[row], strings.lengths[row], at);
        } else {
            end = value(part, vector.read(row, part.value), at);
        }
        return put(',', end);
    }

    private int value(Part part, Value value, int at) {
        if (value.isNull) {
            ScalarText.put(out, at, NULL);
            return at + "null".length();
        }
        if (part.kind == TextType.DOUBLE && Double.isFinite(value.real)) {
            return DoubleText.write(out, at, value.real, digits);
        }
        if (part.printer != null) {
            part.printer.print(value, printed);
            if (part.plain) {
                return put('"', append(printed.bytes, printed.offset, printed.length, put('"', at)));
            }
            return isQuoted(part.kind, value)
                    ? string(printed.bytes, printed.offset, printed.length, at)
                    : append(printed.bytes, printed.offset, printed.length, at);
        }
        if (value.vector instanceof StructVector struct) {
            return fields(part, struct, value.position, at);
        }
        return value.vector instanceof ArrayVector array
                ? elements(part.parts[0], array, value.position, at)
                : entries(part.parts[1], (MapVector) value.vector, value.position, at);
    }

    /** JSON has no number for NaN or an infinity. */
    private static boolean isQuoted(TextType kind, Value value) {
        if (kind == TextType.DOUBLE || kind == TextType.FLOAT) {
            return !Double.isFinite(value.real);
        }
        return kind != TextType.INTEGER
                && kind != TextType.DECIMAL
                && kind != TextType.BOOLEAN
                && kind != TextType.VARIANT;
    }

    private int fields(Part struct, StructVector vector, int row, int start) {
        int at = put('{', start);
        for (int i = 0; at >= 0 && i < struct.parts.length; i++) {
            Part field = struct.parts[i];
            if (writesNulls || !vector.fields[i].isNull(row)) {
                at = item(field, vector.fields[i], row, key(field, at));
            }
        }
        return close('}', start, at);
    }

    private int key(Part field, int at) {
        if (!reserve(at, field.keyLength)) {
            return DECLINED;
        }
        long[] words = field.key;
        ScalarText.put(out, at, words[0]);
        for (int i = 1; i < words.length; i++) {
            ScalarText.put(out, at + Long.BYTES * i, words[i]);
        }
        return at + field.keyLength;
    }

    private int elements(Part element, ArrayVector vector, int row, int start) {
        int at = put('[', start);
        for (int i = vector.starts[row], end = i + vector.lengths[row]; at >= 0 && i < end; i++) {
            at = item(element, vector.elements, i, at);
        }
        return close(']', start, at);
    }

    private int entries(Part entry, MapVector vector, int row, int start) {
        BytesVector keys = (BytesVector) vector.keys;
        int at = put('{', start);
        for (int i = vector.starts[row], end = i + vector.lengths[row]; at >= 0 && i < end; i++) {
            at = item(entry, vector.values, i, put(':', string(keys.data, keys.starts[i], keys.lengths[i], at)));
        }
        return close('}', start, at);
    }

    private int close(char bracket, int start, int at) {
        return reserve(at, 0) ? put(bracket, Math.max(start + 1, at - 1)) : DECLINED;
    }

    private int string(byte[] bytes, int offset, int length, int at) {
        int end = append(bytes, offset, length, put('"', at));
        if (end < 0 || isPlainAscii(bytes, offset, length)) {
            return put('"', end);
        }
        out[end] = '"';
        if (Utf8Check.validEnd(out, at, end) < end) {
            return DECLINED;
        }
        if (JsonScanner.plainEnd(out, at + 1) < end) {
            boolean fits = reserve(end, JsonEscapes.escapeBytes(bytes, offset, length));
            end = fits ? JsonEscapes.escape(bytes, offset, length, out, at + 1) : DECLINED;
        }
        return put('"', end);
    }

    /** It looks at the source, since words that were only just written are slow to read. False may mean too near its end. */
    private static boolean isPlainAscii(byte[] bytes, int offset, int length) {
        if (offset + length > bytes.length - Long.BYTES) {
            return false;
        }
        long marks = 0;
        for (int done = 0; done < length; done += Long.BYTES) {
            long word = SwarSearch.at(bytes, offset + done);
            marks |= (JsonScanner.stringMarks(word) | word)
                    & (-1L >>> (Byte.SIZE * Math.max(0, done + Long.BYTES - length)));
        }
        return (marks & SwarSearch.TOPS) == 0;
    }

    private int put(char mark, int at) {
        if (at < 0) {
            return DECLINED;
        }
        out[at] = (byte) mark;
        return at + 1;
    }

    private int append(byte[] bytes, int offset, int count, int at) {
        if (!reserve(at, count)) {
            return DECLINED;
        }
        ShortBytes.append(bytes, offset, out, at, count);
        return at + count;
    }

    private boolean reserve(int at, long count) {
        long needed = at + count + SPARE_BYTES;
        if (needed > out.length && needed <= MAX_BYTES) {
            out = Arrays.copyOf(out, (int) Math.min(MAX_BYTES, 2 * needed));
        }
        return at >= 0 && needed <= out.length;
    }
}
