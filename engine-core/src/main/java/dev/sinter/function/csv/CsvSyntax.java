package dev.sinter.function.csv;

import dev.sinter.SinterException;
import dev.sinter.serde.FormatOptions;
import dev.sinter.vector.Value;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The separator, quote and escape of one call, with which it splits and joins fields. It serves one worker. */
final class CsvSyntax {
    private final byte[] separator;
    private final byte quote;
    private final byte escape;
    private final boolean trimsStart;
    private final boolean trimsEnd;
    private final boolean quotesAll;
    private final boolean escapesQuotes;
    private final Value emptyValue;
    private final Value field = new Value();
    private int at;

    /** Spark's defaults differ between reading and writing. */
    CsvSyntax(FormatOptions options, boolean writing) {
        String written = options.text("sep", options.text("delimiter", ","));
        if (written.isEmpty()) {
            throw new SinterException("42K06", "The option sep must not be empty");
        }
        if (!options.text("comment", "").isEmpty()
                || !options.text("unescapedQuoteHandling", "STOP_AT_DELIMITER").equalsIgnoreCase("STOP_AT_DELIMITER")
                || options.get("charToEscapeQuoteEscaping") != null) {
            throw SinterException.unsupported(
                    "the options comment, unescapedQuoteHandling and charToEscapeQuoteEscaping in a CSV function");
        }
        separator = written.replace("\\t", "\t").replace("\\\\", "\\").getBytes(StandardCharsets.UTF_8);
        quote = character(options, "quote", "\"");
        escape = character(options, "escape", "\\");
        trimsStart = options.flag("ignoreLeadingWhiteSpace", writing);
        trimsEnd = options.flag("ignoreTrailingWhiteSpace", writing);
        quotesAll = options.flag("quoteAll", false);
        escapesQuotes = options.flag("escapeQuotes", true);
        emptyValue = new Value().setString(options.text("emptyValue", writing ? "\"\"" : ""));
    }

    private static byte character(FormatOptions options, String name, String otherwise) {
        String text = options.text(name, otherwise);
        if (text.length() > 1) {
            throw new SinterException("42K06", "The option " + name + " must be one character");
        }
        if (!text.isEmpty() && text.charAt(0) > 0x7F) {
            throw SinterException.unsupported("a CSV " + name + " that is not ASCII");
        }
        return text.isEmpty() ? 0 : (byte) text.charAt(0);
    }

    /** Starts at the first field of a record. */
    void rewind(Value record) {
        at = record.offset;
    }

    /** The next field, valid until the next call: NULL if it is empty and not quoted, and null after the last. */
    @Nullable
    Value next(Value record) {
        byte[] bytes = record.bytes;
        int end = record.offset + record.length;
        if (at > end) {
            return null;
        }
        while (trimsStart && at < end && isBlank(bytes[at]) && !separatesAt(bytes, at, end)) {
            at++;
        }
        if (at < end && bytes[at] == quote) {
            return quoted(bytes, end);
        }
        int start = at;
        int stop = skipField(bytes, end);
        while (trimsEnd && stop > start && isBlank(bytes[stop - 1])) {
            stop--;
        }
        return stop == start ? field.setNull() : field.setBytes(bytes, start, stop - start);
    }

    /** As in Spark, a field that goes on after its closing quote keeps its quotes, and ends at the next separator. */
    private Value quoted(byte[] bytes, int end) {
        byte[] text = field.buffer(end - at);
        int length = 0;
        text[length++] = bytes[at++];
        for (; at < end; at++) {
            if (bytes[at] == escape && at + 1 < end && (bytes[at + 1] == quote || bytes[at + 1] == escape)) {
                at++;
            } else if (bytes[at] == quote) {
                break;
            }
            text[length++] = bytes[at];
        }
        int closing = at;
        int stop = skipField(bytes, end);
        for (int i = closing + 1; i < stop; i++) {
            if (!isBlank(bytes[i])) {
                System.arraycopy(bytes, closing, text, length, stop - closing);
                return field.setBytes(text, 0, length + stop - closing);
            }
        }
        return length == 1 ? emptyValue : field.setBytes(text, 1, length - 1);
    }

    /** Moves past the next separator, and returns where that began. */
    private int skipField(byte[] bytes, int end) {
        int stop = at;
        while (stop < end && !separatesAt(bytes, stop, end)) {
            stop++;
        }
        at = stop + separator.length;
        return stop;
    }

    /** Adds a field to the record that is being built in a holder's own buffer. */
    void append(Value text, boolean isNull, boolean first, Value record) {
        if (!first) {
            appendRaw(separator, 0, separator.length, record);
        }
        int start = text.offset;
        int end = start + text.length;
        while (trimsStart && start < end && isBlank(text.bytes[start])) {
            start++;
        }
        while (trimsEnd && end > start && isBlank(text.bytes[end - 1])) {
            end--;
        }
        if (start == end && !isNull) {
            appendRaw(emptyValue.bytes, 0, emptyValue.length, record);
        } else if (quote != 0 && (quotesAll || needsQuotes(text.bytes, start, end, first))) {
            appendQuoted(text.bytes, start, end, record);
        } else {
            appendRaw(text.bytes, start, end - start, record);
        }
    }

    private boolean needsQuotes(byte[] bytes, int start, int end, boolean first) {
        for (int i = start; i < end; i++) {
            boolean quotes = bytes[i] == quote && (escapesQuotes || i == start);
            boolean looksLikeComment = first && i == start && bytes[i] == '#';
            if (quotes || looksLikeComment || bytes[i] == '\n' || bytes[i] == '\r' || separatesAt(bytes, i, end)) {
                return true;
            }
        }
        return false;
    }

    private void appendQuoted(byte[] bytes, int start, int end, Value record) {
        int length = record.length;
        byte[] target = record.buffer(length + 2L * (end - start) + 2);
        target[length++] = quote;
        for (int i = start; i < end; i++) {
            if (escape != 0 && (bytes[i] == quote || bytes[i] == escape)) {
                target[length++] = escape;
            }
            target[length++] = bytes[i];
        }
        target[length++] = quote;
        record.setBytes(target, 0, length);
    }

    private static void appendRaw(byte[] bytes, int start, int count, Value record) {
        byte[] target = record.buffer((long) record.length + count);
        System.arraycopy(bytes, start, target, record.length, count);
        record.setBytes(target, 0, record.length + count);
    }

    private boolean separatesAt(byte[] bytes, int position, int end) {
        return bytes[position] == separator[0]
                && separator.length <= end - position
                && Arrays.equals(bytes, position, position + separator.length, separator, 0, separator.length);
    }

    private static boolean isBlank(byte character) {
        return character >= 0 && character <= ' ';
    }
}
