package dev.sinter.files.json.write;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.sinter.SinterException;
import dev.sinter.files.lines.ColumnCells;
import dev.sinter.files.lines.OpenLines;
import dev.sinter.function.text.Utf8Validation;
import dev.sinter.serde.TextPrinter;
import dev.sinter.serde.TextType;
import dev.sinter.serde.csv.SwarSearch;
import dev.sinter.serde.json.JsonBuffer;
import dev.sinter.serde.json.JsonText;
import dev.sinter.serde.json.JsonWriter;
import dev.sinter.text.JsonEscapes;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.Value;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** The values of one column, as {@link JsonWriter} writes them. That is left whatever has no loop here. */
final class JsonCells extends ColumnCells {
    private static final long QUOTES = SwarSearch.repeat('"');
    private static final long BACKSLASHES = SwarSearch.repeat('\\');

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
        byte[] escaped = new byte[bytes.length + (int) JsonEscapes.escapeBytes(bytes, 0, bytes.length)];
        JsonEscapes.escape(bytes, 0, bytes.length, escaped, 0);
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
            lines.widen(line, JsonEscapes.escapeBytes(column.data, start, length));
            lines.ends[line] = JsonEscapes.escape(column.data, start, length, lines.text, lines.ends[line]);
        } else {
            printOne(column, row, line);
        }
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
            column.read(row, value);
            if (encoding.asciiOnly() || !writer.writeQuickly(value, text)) {
                buffer.reset();
                writer.write(value, generator);
                generator.flush();
                buffer.pointTo(text);
            }
        } catch (IOException e) {
            throw new SinterException("22023", "A value cannot be written as JSON: " + e.getMessage(), e);
        }
        int quotes = quoted ? 1 : 0;
        lines.append(line, text.bytes, text.offset + quotes, text.length - 2 * quotes, promised(column, row));
    }
}
