package dev.sinter.serde.csv;

import dev.sinter.vector.GrowthPolicy;
import dev.sinter.vector.Value;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes fields into a buffer of its own, with the quotes that they need. It serves one worker. */
public final class CsvWriter {
    /** Which fields get quotes, beyond those that hold a separator, a quote or a line break. */
    public enum Quoting {
        /** None but a first field that looks like a comment. If there is no quote, a field is written as it is. */
        SPARK,
        /** All that would otherwise be read as something else. If there is no quote, such a field is refused. */
        LOSSLESS
    }

    /**
     * The marks are ASCII characters, or {@link CsvSplitter#NONE}.
     *
     * @param specials marks whose first byte calls for quotes too
     * @param emptyValue what is written for the empty string, or null for a pair of quotes
     * @param escapeQuotes whether a quote inside a field calls for quotes
     */
    public record Syntax(
            String separator,
            int quote,
            int escape,
            int comment,
            List<String> specials,
            String nullValue,
            @Nullable String emptyValue,
            boolean quoteAll,
            boolean escapeQuotes,
            boolean trimStart,
            boolean trimEnd) {}

    private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

    private final Syntax syntax;
    private final boolean lossless;
    private final GrowthPolicy growth;
    private final byte[] separator;
    private final byte[] nullValue;
    private final byte @Nullable [] emptyValue;
    private final int quote;
    private final int escape;

    /** The bytes that cannot stand outside quotes. */
    private final boolean[] special = new boolean[256];

    private byte[] buffer = {};
    private int size;

    public CsvWriter(Syntax syntax, Quoting quoting, GrowthPolicy growth) {
        this.syntax = syntax;
        this.growth = growth;
        lossless = quoting == Quoting.LOSSLESS;
        separator = bytes(syntax.separator);
        nullValue = bytes(syntax.nullValue);
        emptyValue = syntax.emptyValue == null ? null : bytes(syntax.emptyValue);
        quote = syntax.quote;
        escape = syntax.escape;
        if (quote != CsvSplitter.NONE) {
            special[quote] = syntax.escapeQuotes;
        }
        special['\n'] = true;
        special['\r'] = true;
        special[separator[0] & 0xFF] |= lossless || separator.length == 1;
        for (String text : syntax.specials) {
            special[bytes(text)[0] & 0xFF] = true;
        }
    }

    private static byte[] bytes(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }

    /** The first {@link #size} bytes are what has been written. */
    public byte[] buffer() {
        return buffer;
    }

    public int size() {
        return size;
    }

    public void clear() {
        size = 0;
    }

    public void writeSeparator() {
        writeRaw(separator);
    }

    /** Spark treats the text for NULL as any other, except that it may be empty. */
    public void writeNull(boolean first) {
        if (lossless) {
            writeRaw(nullValue);
        } else {
            write(nullValue, 0, nullValue.length, first, null);
        }
    }

    /** Writes a field, or returns false if it needs quotes and there are none. */
    public boolean write(Value text, boolean first) {
        return write(text.bytes, text.offset, text.offset + text.length, first, emptyValue);
    }

    private boolean write(byte[] bytes, int start, int end, boolean first, byte @Nullable [] ifEmpty) {
        int from = start;
        int to = end;
        while (syntax.trimStart && from < to && isBlank(bytes[from])) {
            from++;
        }
        while (syntax.trimEnd && from < to && isBlank(bytes[to - 1])) {
            to--;
        }
        if (from == to && ifEmpty != null) {
            writeRaw(ifEmpty);
            return true;
        }
        reserve(to - from);
        byte[] target = buffer;
        boolean needed = false;
        for (int i = from, at = size; i < to; i++, at++) {
            target[at] = bytes[i];
            needed |= special[bytes[i] & 0xFF];
        }
        needed = needed
                || (from < to && (bytes[from] == quote || (first && bytes[from] == syntax.comment)))
                || (lossless ? isMistakable(bytes, from, to, first) : holdsLongSeparator(bytes, from, to));
        if (quote != CsvSplitter.NONE
                && (needed || syntax.quoteAll || (lossless && (isBlank(bytes[from]) || isBlank(bytes[to - 1]))))) {
            writeQuoted(bytes, from, to);
        } else if (needed && lossless) {
            return false;
        } else {
            size += to - from;
        }
        return true;
    }

    /** Whether text without special bytes would be read as NULL or as a byte order mark. */
    private boolean isMistakable(byte[] bytes, int from, int to, boolean first) {
        return from == to
                || (to - from == nullValue.length && Arrays.equals(bytes, from, to, nullValue, 0, nullValue.length))
                || (first
                        && bytes[from] == BYTE_ORDER_MARK[0]
                        && Arrays.equals(bytes, from, Math.min(to, from + 3), BYTE_ORDER_MARK, 0, 3));
    }

    private boolean holdsLongSeparator(byte[] bytes, int from, int to) {
        for (int at = from; separator.length > 1 && at <= to - separator.length; at++) {
            if (bytes[at] == separator[0]
                    && Arrays.equals(bytes, at, at + separator.length, separator, 0, separator.length)) {
                return true;
            }
        }
        return false;
    }

    /** Whether this is a space or a control character, which the options for white space trim. */
    public static boolean isBlank(byte character) {
        return character >= 0 && character <= ' ';
    }

    private void writeQuoted(byte[] bytes, int from, int to) {
        reserve(2L * (to - from) + 2);
        buffer[size++] = (byte) quote;
        for (int i = from; i < to; i++) {
            if ((bytes[i] == quote || bytes[i] == escape) && escape != CsvSplitter.NONE) {
                buffer[size++] = (byte) escape;
            }
            buffer[size++] = bytes[i];
        }
        buffer[size++] = (byte) quote;
    }

    public void writeRaw(byte[] bytes) {
        reserve(bytes.length);
        for (byte character : bytes) {
            buffer[size++] = character;
        }
    }

    private void reserve(long bytes) {
        if (size + bytes > buffer.length) {
            buffer = Arrays.copyOf(buffer, growth.grown(buffer.length, size + bytes, 1));
        }
    }
}
