package dev.sinter.files.text;

import dev.sinter.expression.Literal;
import dev.sinter.serde.FormatOptions;
import dev.sinter.serde.TextType;
import dev.sinter.serde.TextValues;
import dev.sinter.types.DataType;
import dev.sinter.types.MapType;
import dev.sinter.vector.ArrayVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.MapVector;
import dev.sinter.vector.StructVector;
import dev.sinter.vector.Value;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the values of one type from Hive's delimited text, for one worker. Text that Hive takes for none is NULL. */
final class HiveValues {
    private static final Pattern DECIMAL = Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d{1,3})?");
    private static final Pattern DATE = Pattern.compile("\\d{4}-\\d\\d?-\\d\\d?");
    private static final Pattern TIMESTAMP =
            Pattern.compile("\\d{4}-\\d\\d?-\\d\\d? \\d\\d?:\\d\\d?:\\d\\d?(\\.\\d{1,9})?");
    private static final Pattern BOOLEAN = Pattern.compile("(?i)true|false");

    /** No number or time is longer, and a pattern need not look at what is. */
    private static final int MAX_SCALAR_BYTES = 400;

    private final DataType type;
    private final TextType kind;
    private final int level;
    private final HiveLines lines;
    private final HiveValues[] parts;
    private final Function<Value, @Nullable Value> cast;
    private final Value holder = new Value();

    /** {@code level} is that of the separator between this value's parts, if it has any. */
    HiveValues(DataType type, int level, HiveLines lines) {
        this.type = type;
        this.kind = TextType.of(type);
        this.level = level;
        this.lines = lines;
        int inner = level + (type instanceof MapType ? 2 : 1);
        this.parts = type.children().stream()
                .map(part -> new HiveValues(part, inner, lines))
                .toArray(HiveValues[]::new);
        this.cast = kind == TextType.NESTED || kind == TextType.NULL
                ? text -> null
                : TextValues.parser(type, new FormatOptions(Map.of(), lines.zone));
    }

    void appendAsItIs(byte[] text, int start, int end, ColumnVector out) {
        out.append(holder.setBytes(text, start, end - start));
    }

    void append(byte[] text, int start, int end, ColumnVector out) {
        if (kind != TextType.NESTED) {
            Value value = scalar(text, start, end);
            out.append(value == null ? holder.setNull() : value);
        } else if (isNull(text, start, end)) {
            out.appendNull();
        } else if (out instanceof StructVector struct) {
            appendStruct(text, start, end, struct);
        } else if (out instanceof MapVector map) {
            appendMap(text, start, end, map);
        } else {
            appendArray(text, start, end, (ArrayVector) out);
        }
    }

    private boolean isNull(byte[] text, int start, int end) {
        return Arrays.equals(text, start, end, lines.nullText, 0, lines.nullText.length);
    }

    private void appendStruct(byte[] text, int start, int end, StructVector out) {
        int at = start;
        for (int i = 0; i < parts.length; i++) {
            if (at > end) {
                out.fields[i].appendNull();
            } else {
                int stop = lines.next(level, text, at, end);
                parts[i].append(text, at, stop, out.fields[i]);
                at = stop + 1;
            }
        }
        out.appendStruct();
    }

    private void appendArray(byte[] text, int start, int end, ArrayVector out) {
        int first = out.elements.size;
        int at = start;
        while (at <= end && start < end) {
            int stop = lines.next(level, text, at, end);
            parts[0].append(text, at, stop, out.elements);
            at = stop + 1;
        }
        out.appendArray(first);
    }

    /** An entry whose key is NULL, or has come before, is left out. */
    private void appendMap(byte[] text, int start, int end, MapVector out) {
        int first = out.keys.size;
        ColumnVector keys = ColumnVector.of(parts[0].type, 4);
        Set<Literal> seen = new HashSet<>();
        int at = start;
        while (at <= end && start < end) {
            int stop = lines.next(level, text, at, end);
            int middle = lines.next(level + 1, text, at, stop);
            parts[0].append(text, at, middle, keys);
            Value key = keys.read(keys.size - 1, new Value());
            if (!key.isNull && seen.add(new Literal(key, parts[0].type))) {
                out.keys.append(key);
                if (middle == stop) {
                    out.values.appendNull();
                } else {
                    parts[1].append(text, middle + 1, stop, out.values);
                }
            }
            at = stop + 1;
        }
        out.appendMap(first);
    }

    private @Nullable Value scalar(byte[] text, int start, int end) {
        if (isNull(text, start, end)) {
            return null;
        }
        Value written = unescaped(text, start, end);
        if (kind == TextType.STRING || kind == TextType.BINARY) {
            return kind == TextType.STRING ? written : binary(written);
        }
        if (written.length == 0 || written.length > MAX_SCALAR_BYTES) {
            return null;
        }
        boolean wellFormed = switch (kind) {
            case INTEGER -> cutFraction(written);
            case DECIMAL -> DECIMAL.matcher(written.string()).matches();
            case BOOLEAN -> BOOLEAN.matcher(written.string()).matches();
            case DATE -> DATE.matcher(written.string()).matches();
            case TIMESTAMP -> TIMESTAMP.matcher(written.string().strip()).matches();
            // The column may have been widened from a date.
            case LOCAL_TIMESTAMP ->
                DATE.matcher(written.string()).matches()
                        || TIMESTAMP.matcher(written.string().strip()).matches();
            default -> true;
        };
        return wellFormed ? cast.apply(written) : null;
    }

    /** Says whether text is an integer, perhaps with a fraction, and shortens it to the integer. */
    private static boolean cutFraction(Value text) {
        int end = text.offset + text.length;
        int digits = text.offset + (text.bytes[text.offset] == '-' || text.bytes[text.offset] == '+' ? 1 : 0);
        int point = endOfDigits(text.bytes, digits, end);
        text.length = point - text.offset;
        return point > digits
                && (point == end || (text.bytes[point] == '.' && endOfDigits(text.bytes, point + 1, end) == end));
    }

    private static int endOfDigits(byte[] text, int start, int end) {
        int at = start;
        while (at < end && text[at] >= '0' && text[at] <= '9') {
            at++;
        }
        return at;
    }

    /** Bytes are in Base64, or else as they are. */
    private static Value binary(Value text) {
        try {
            byte[] bytes =
                    Base64.getDecoder().decode(Arrays.copyOfRange(text.bytes, text.offset, text.offset + text.length));
            return text.setBytes(bytes, 0, bytes.length);
        } catch (IllegalArgumentException notBase64) {
            return text;
        }
    }

    private Value unescaped(byte[] text, int start, int end) {
        if (lines.escape == HiveLines.NO_ESCAPE) {
            return holder.setBytes(text, start, end - start);
        }
        byte[] plain = new byte[end - start];
        int length = 0;
        int at = start;
        while (at < end) {
            byte next = text[at++];
            if (next == lines.escape && at < end) {
                next = text[at++];
                next = next == 'n' ? (byte) '\n' : next == 'r' ? (byte) '\r' : next;
            }
            plain[length++] = next;
        }
        return holder.setBytes(plain, 0, length);
    }
}
