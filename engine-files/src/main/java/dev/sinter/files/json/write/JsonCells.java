package dev.sinter.files.json.write;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.sinter.SinterException;
import dev.sinter.files.lines.Cells;
import dev.sinter.files.lines.OpenLines;
import dev.sinter.function.text.Utf8Validation;
import dev.sinter.serde.TextPrinter;
import dev.sinter.serde.TextType;
import dev.sinter.serde.csv.SwarSearch;
import dev.sinter.serde.json.JsonBuffer;
import dev.sinter.serde.json.JsonText;
import dev.sinter.serde.json.JsonWriter;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.Value;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** The values of one column, as {@link JsonWriter} writes them. That is left whatever has no loop here. */
final class JsonCells extends Cells {
    private static final long QUOTES = SwarSearch.repeat('"');
    private static final long BACKSLASHES = SwarSearch.repeat('\\');

    /** The letters that stand for the control characters from 0 on, where u means four digits. */
    private static final String LETTERS = "uuuuuuuubtnufruuuuuuuuuuuuuuuuuu";

    private static final String HEX = "0123456789ABCDEF";

    private final DataType type;
    private final JsonEncoding encoding;
    private final boolean quoted;
    private final Value value = new Value();
    private final Value text = new Value();
    private final JsonBuffer buffer = new JsonBuffer();
    private @Nullable JsonWriter writer;
    private @Nullable JsonGenerator generator;

    JsonCells(DataType type, JsonEncoding encoding, OpenLines lines) {
        super(type, encoding.values(), true, TextPrinter.Style.SPARK, lines);
        this.type = type;
        this.encoding = encoding;
        this.quoted =
                type == AtomicType.STRING || (width() > 0 && TextType.of(type).isDatetime());
    }

    /** Whether the caller puts quotes around the values. */
    boolean isQuoted() {
        return quoted;
    }

    static String escape(String name) {
        byte[] bytes = name.getBytes(StandardCharsets.UTF_8);
        byte[] escaped = new byte[bytes.length + (int) escapeBytes(bytes, 0, bytes.length)];
        escape(bytes, 0, bytes.length, escaped, 0);
        return new String(escaped, StandardCharsets.UTF_8);
    }

    @Override
    public void print(ColumnVector column, int from) {
        if (type == AtomicType.STRING) {
            strings((BytesVector) column, from);
        } else {
            super.print(column, from);
        }
    }

    private void strings(BytesVector column, int from) {
        byte[] data = column.data;
        int[] ends = lines.ends;
        for (int line = 0; line < lines.count; line++) {
            int row = from + line;
            if (!column.isNull(row)) {
                int start = column.starts[row];
                int length = column.lengths[row];
                long found = copyAndTest(data, start, length, lines.text, ends[line], QUOTES, BACKSLASHES);
                if (found == 0 || ((found & 1) == 0 && keepsCharacters(data, start, length))) {
                    ends[line] += length;
                } else {
                    printEscaped(column, row, line);
                }
            }
        }
    }

    /** Whether the bytes outside ASCII can stay as they are. Those that are not UTF-8 are replaced. */
    private boolean keepsCharacters(byte[] data, int start, int length) {
        return !encoding.asciiOnly() && Utf8Validation.isValid(data, start, length);
    }

    private void printEscaped(BytesVector column, int row, int line) {
        int start = column.starts[row];
        int length = column.lengths[row];
        if (keepsCharacters(column.data, start, length)) {
            lines.widen(line, escapeBytes(column.data, start, length));
            lines.ends[line] = escape(column.data, start, length, lines.text, lines.ends[line]);
        } else {
            printOne(column, row, line);
        }
    }

    /** How many bytes a string gains by its escapes. */
    private static long escapeBytes(byte[] data, int start, int length) {
        long extra = 0;
        for (int i = start; i < start + length; i++) {
            int character = data[i] & 0xFF;
            if (character < ' ') {
                extra += LETTERS.charAt(character) == 'u' ? 5 : 1;
            } else if (character == '"' || character == '\\') {
                extra++;
            }
        }
        return extra;
    }

    private static int escape(byte[] data, int start, int length, byte[] target, int to) {
        int at = to;
        for (int i = start; i < start + length; i++) {
            int character = data[i] & 0xFF;
            if (character < ' ' || character == '"' || character == '\\') {
                target[at++] = '\\';
            }
            target[at++] = (byte) (character < ' ' ? LETTERS.charAt(character) : character);
            if (character < ' ' && LETTERS.charAt(character) == 'u') {
                target[at++] = '0';
                target[at++] = '0';
                target[at++] = (byte) HEX.charAt(character >> 4);
                target[at++] = (byte) HEX.charAt(character & 15);
            }
        }
        return at;
    }

    @Override
    protected void printOne(ColumnVector column, int row, int line) {
        try {
            if (writer == null || generator == null) {
                writer = new JsonWriter(type, encoding.values(), true);
                generator = buffer.start(encoding.asciiOnly() ? JsonText.LENIENT : JsonText.OUTPUT)
                        .setRootValueSeparator(null)
                        .setHighestNonEscapedChar(encoding.asciiOnly() ? 0x7F : 0);
            }
            buffer.reset();
            writer.write(column.read(row, value), generator);
            generator.flush();
        } catch (IOException e) {
            throw new SinterException("22023", "A value cannot be written as JSON: " + e.getMessage(), e);
        }
        buffer.pointTo(text);
        int quotes = quoted ? 1 : 0;
        lines.append(line, text.bytes, text.offset + quotes, text.length - 2 * quotes, promised(column, row));
    }
}
