package dev.sinter.serde.csv;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * Finds where a field ends, and removes its quotes in place. It serves one worker, which decides what a record is and
 * what a fault means. A field is given as its start in the high half of a long and its length in the low.
 */
public final class CsvSplitter {
    /** A mark that equals no byte. */
    public static final int NONE = 256;

    /** What two quotes inside quotes are. */
    public enum TwoQuotes {
        /** One quote of the text. */
        ESCAPED,
        /** The first is text, and the second may close the field. */
        TEXT,
        /** The first closes the field. */
        CLOSING
    }

    /** How a quoted field ended. */
    public enum Ending {
        CLOSED,
        UNCLOSED,
        /** Text follows the closing quote. As in Spark, the field then keeps its quotes and ends at the next separator. */
        CONTINUED
    }

    /**
     * The marks of a field, which are ASCII characters or {@link #NONE}, except that the separator is any text.
     *
     * @param escape what, inside quotes, makes a quote or itself ordinary; not the quote itself
     * @param lineBreaks the ASCII characters that end a field as the separator does
     * @param padding the ASCII characters that may stand between a closing quote and the field's end
     */
    public record Syntax(
            String separator, int quote, int escape, TwoQuotes twoQuotes, String lineBreaks, String padding) {}

    private static final byte SEPARATOR = 1;
    private static final byte LINE_BREAK = 2;

    private final byte[] separator;
    private final int quote;
    private final int escape;
    private final TwoQuotes twoQuotes;
    private final byte[] stops = new byte[256];
    private final boolean[] padding = new boolean[256];
    private int position;
    private Ending ending = Ending.CLOSED;
    private boolean sawEscape;

    public CsvSplitter(Syntax syntax) {
        separator = syntax.separator.getBytes(StandardCharsets.UTF_8);
        quote = syntax.quote;
        escape = syntax.escape;
        twoQuotes = syntax.twoQuotes;
        stops[separator[0] & 0xFF] = SEPARATOR;
        for (char mark : syntax.lineBreaks.toCharArray()) {
            stops[mark] = LINE_BREAK;
        }
        for (char mark : syntax.padding.toCharArray()) {
            padding[mark] = true;
        }
    }

    public int separatorLength() {
        return separator.length;
    }

    /** Whether a separator or a line break starts here. */
    public boolean endsField(byte[] data, int at, int end) {
        int stop = stops[data[at] & 0xFF];
        return stop != 0
                && (separator.length == 1
                        || stop == LINE_BREAK
                        || (separator.length <= end - at
                                && Arrays.equals(data, at, at + separator.length, separator, 0, separator.length)));
    }

    /** Where a field without quotes ends, which is {@code end} at the latest. */
    public int fieldEnd(byte[] data, int from, int end) {
        int at = from;
        while (at < end && !endsField(data, at, end)) {
            at++;
        }
        return at;
    }

    /** Reads the field that a quote opens. Its closing quote must come before {@code limit}. */
    public long quoted(byte[] data, int opening, int limit, int end) {
        int start = opening + 1;
        int mark = SwarSearch.find(data, start, limit, quote, escape);
        // Most fields have nothing to remove, and this much is inlined into the caller.
        if (mark < limit
                && mark + 1 < end
                && data[mark] == quote
                && data[mark + 1] != quote
                && endsField(data, mark + 1, end)) {
            position = mark + 1;
            ending = Ending.CLOSED;
            return (long) start << 32 | (mark - start);
        }
        return unescape(data, start, mark, limit, end);
    }

    private long unescape(byte[] data, int start, int firstMark, int limit, int end) {
        int read = start;
        int written = start;
        for (int mark = firstMark; ; mark = SwarSearch.find(data, read, limit, quote, escape)) {
            if (written < read) {
                System.arraycopy(data, read, data, written, mark - read);
            }
            written += mark - read;
            sawEscape = read > start;
            if (mark == limit) {
                position = limit;
                ending = Ending.UNCLOSED;
                return (long) start << 32 | (written - start);
            }
            int following = mark + 1 < end ? data[mark + 1] : -NONE;
            if (data[mark] == quote && (following != quote || twoQuotes == TwoQuotes.CLOSING)) {
                return close(data, start, written, mark, end);
            }
            boolean escaped =
                    data[mark] == quote ? twoQuotes == TwoQuotes.ESCAPED : following == quote || following == escape;
            data[written++] = escaped ? (byte) following : data[mark];
            read = mark + (escaped ? 2 : 1);
        }
    }

    private long close(byte[] data, int start, int written, int closing, int end) {
        position = fieldEnd(data, closing, end);
        for (int at = closing + 1; at < position; at++) {
            if (!padding[data[at] & 0xFF]) {
                ending = Ending.CONTINUED;
                System.arraycopy(data, closing, data, written, position - closing);
                return (long) (start - 1) << 32 | (written + position - closing - start + 1);
            }
        }
        ending = Ending.CLOSED;
        return (long) start << 32 | (written - start);
    }

    /** Where the last quoted field ended: at its separator or line break, or at the limit. */
    public int position() {
        return position;
    }

    public Ending ending() {
        return ending;
    }

    /** Whether the last quoted field, if it was not simply closed, had an escape or two quotes in it. */
    public boolean sawEscape() {
        return sawEscape;
    }
}
