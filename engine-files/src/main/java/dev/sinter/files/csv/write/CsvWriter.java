package dev.sinter.files.csv.write;

import dev.sinter.SinterException;
import dev.sinter.files.format.RowWriter;
import dev.sinter.serde.TextPrinter;
import dev.sinter.text.Names;
import dev.sinter.types.Schema;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Value;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Writes one CSV file. A field is quoted whenever it would otherwise be read as something else. */
final class CsvWriter implements RowWriter {
    private static final int FLUSH_BYTES = 64 << 10;
    private static final int NONE = 256;
    private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

    private final OutputStream out;
    private final @Nullable Writer transcoder;
    private final CsvWriterFormat format;
    private final Schema schema;
    private final TextPrinter[] printers;
    private final Value[] texts;
    private final Value value = new Value();
    private final byte[] separator;
    private final byte[] lineEnd;
    private final byte[] nullValue;
    private final byte @Nullable [] emptyValue;
    private final int quote;
    private final int escape;
    private final int comment;
    private final @Nullable NullRows nullRows;
    /** The bytes that cannot stand outside quotes. */
    private final boolean[] special = new boolean[256];

    private byte[] buffer = new byte[4096];
    private int size;

    CsvWriter(OutputStream out, Schema schema, CsvWriterFormat format) {
        this.out = out;
        this.format = format;
        this.schema = schema;
        transcoder = format.charset.equals(StandardCharsets.UTF_8)
                ? null
                : new OutputStreamWriter(out, format.charset.newEncoder());
        printers = new TextPrinter[schema.size()];
        Arrays.setAll(printers, i -> TextPrinter.of(schema.field(i).type(), format.values, TextPrinter.Style.LOSSLESS));
        texts = Value.row(schema.size());
        separator = bytes(format.separator);
        lineEnd = bytes(format.lineEnd);
        nullValue = bytes(format.nullValue);
        emptyValue = format.emptyValue == null ? null : bytes(format.emptyValue);
        quote = mark(format.quote);
        escape = mark(format.escape);
        comment = mark(format.comment);
        nullRows = format.marksNullRows && schema.size() > 1 ? new NullRows(schema, quote != NONE) : null;
        special['\n'] = true;
        special['\r'] = true;
        special[lineEnd[0] & 0xFF] = true;
        special[separator[0] & 0xFF] = true;
        if (quote != NONE) {
            special[quote] = format.escapeQuotes;
            // With no separator in the file, a reader might take any of these for it.
            for (byte other : bytes(schema.size() == 1 ? ",;\t|" : "")) {
                special[other] = true;
            }
        }
        if (format.header) {
            for (int i = 0; i < schema.size(); i++) {
                field(value.setString(schema.field(i).name()), i);
                put(i + 1 < schema.size() ? separator : lineEnd);
            }
        }
    }

    private static byte[] bytes(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }

    private static int mark(String mark) {
        return mark.isEmpty() ? NONE : mark.charAt(0);
    }

    @Override
    public void write(ColumnarBatch batch) {
        ColumnVector[] columns = batch.columns;
        if (nullRows != null) {
            nullRows.survey(batch);
        }
        for (int row = 0; row < batch.size; row++) {
            int marked = nullRows != null && isAllNull(columns, row) ? nullRows.mark() : -1;
            for (int i = 0; i < columns.length; i++) {
                if (columns[i].isNull(row)) {
                    if (i == marked) {
                        quoted(nullValue, 0, 0);
                    }
                    put(nullValue);
                } else {
                    printers[i].print(columns[i].read(row, value), texts[i]);
                    field(texts[i], i);
                }
                put(i + 1 < columns.length ? separator : lineEnd);
            }
            if (size >= FLUSH_BYTES) {
                flush();
            }
        }
    }

    private static boolean isAllNull(ColumnVector[] columns, int row) {
        for (ColumnVector column : columns) {
            if (!column.isNull(row)) {
                return false;
            }
        }
        return true;
    }

    private void field(Value text, int column) {
        byte[] bytes = text.bytes;
        int from = text.offset;
        int to = from + text.length;
        while (format.trimStart && from < to && isSpace(bytes[from])) {
            from++;
        }
        while (format.trimEnd && from < to && isSpace(bytes[to - 1])) {
            to--;
        }
        if (from == to && emptyValue != null) {
            put(emptyValue);
            return;
        }
        reserve(to - from);
        byte[] target = buffer;
        boolean breaks = false;
        for (int i = from, at = size; i < to; i++, at++) {
            target[at] = bytes[i];
            breaks |= special[bytes[i] & 0xFF];
        }
        boolean needed = breaks || isMistakable(bytes, from, to, column);
        if (quote != NONE && (needed || format.quoteAll || isSpace(bytes[from]) || isSpace(bytes[to - 1]))) {
            quoted(bytes, from, to);
        } else if (needed) {
            throw new SinterException(
                    "22023",
                    "A value of the column " + Names.quote(schema.field(column).name())
                            + " cannot be written without quotes, and the option `quote` turns them off");
        } else {
            size += to - from;
        }
    }

    /** Whether text without special bytes would be read as NULL, a quoted field, a comment or a byte order mark. */
    private boolean isMistakable(byte[] bytes, int from, int to, int column) {
        if (from == to
                || bytes[from] == quote
                || (to - from == nullValue.length && Arrays.equals(bytes, from, to, nullValue, 0, nullValue.length))) {
            return true;
        }
        return column == 0
                && (bytes[from] == comment
                        || (bytes[from] == BYTE_ORDER_MARK[0]
                                && Arrays.equals(bytes, from, Math.min(to, from + 3), BYTE_ORDER_MARK, 0, 3)));
    }

    private static boolean isSpace(byte character) {
        return character >= 0 && character <= ' ';
    }

    private void quoted(byte[] bytes, int from, int to) {
        reserve(2L * (to - from) + 2);
        buffer[size++] = (byte) quote;
        for (int i = from; i < to; i++) {
            if (bytes[i] == quote || bytes[i] == escape) {
                buffer[size++] = (byte) escape;
            }
            buffer[size++] = bytes[i];
        }
        buffer[size++] = (byte) quote;
    }

    private void put(byte[] bytes) {
        reserve(bytes.length);
        for (byte character : bytes) {
            buffer[size++] = character;
        }
    }

    private void reserve(long bytes) {
        if (size + bytes > buffer.length) {
            buffer = Arrays.copyOf(buffer, ColumnVector.grown(buffer.length, size + bytes));
        }
    }

    private void flush() {
        try {
            if (transcoder == null) {
                out.write(buffer, 0, size);
            } else {
                transcoder.append(StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(buffer, 0, size)));
                transcoder.flush();
            }
        } catch (CharacterCodingException e) {
            throw new SinterException(
                    "22021", "A value has a character that the encoding " + format.charset + " lacks; use UTF-8", e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        size = 0;
    }

    @Override
    public void finish() {
        if (nullRows != null) {
            nullRows.finish();
        }
        flush();
    }
}
