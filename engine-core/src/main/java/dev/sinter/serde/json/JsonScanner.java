package dev.sinter.serde.json;

import static dev.sinter.serde.csv.SwarSearch.ONES;
import static dev.sinter.serde.csv.SwarSearch.TOPS;

import dev.sinter.numeric.DecimalFloats;
import dev.sinter.numeric.Decimals;
import dev.sinter.serde.csv.SwarSearch;
import dev.sinter.text.TextParsers;
import dev.sinter.text.Utf8Check;
import dev.sinter.vector.ShortBytes;
import dev.sinter.vector.Value;
import java.nio.charset.StandardCharsets;

/**
 * Passes over standard JSON in well-formed UTF-8, eight bytes at a time. Each method takes a position, and returns the one
 * after what it has passed, or {@link #DECLINED}. That is no verdict: the text may be malformed, or use syntax beyond the
 * standard, or be near a limit, and the caller then asks Jackson. So whatever is accepted here, Jackson accepts under any
 * options, and it alone words the errors.
 *
 * <p>The text is followed by a zero byte, which no token takes, and by {@link #PADDING}. So no loop asks where the text ends.
 */
public final class JsonScanner {
    public static final int DECLINED = -1;

    /** The bytes that the array must have after the text. */
    public static final int PADDING = 32;

    public static final int MAX_DEPTH = 100;
    static final int MAX_NUMBER_LENGTH = 200;
    static final int MAX_KEY_LENGTH = 2000;
    static final int LONG_DIGITS = 19;

    private static final int MAX_COPIED_BYTES = 256 << 10;
    private static final int MAX_EXPONENT_DIGITS = 4;
    private static final long ZEROS = '0' * ONES;
    private static final int NULL = 'n' | ('u' << 8) | ('l' << 16) | ('l' << 24);
    private static final int TRUE = 't' | ('r' << 8) | ('u' << 16) | ('e' << 24);
    private static final int ALSE = 'a' | ('l' << 8) | ('s' << 16) | ('e' << 24);

    public byte[] bytes = {};

    /** Whether the last string had an escape. */
    boolean escaped;

    /** The last number is {@code digits / 10^scale} with its sign. The digits are negative if they do not fit a long. */
    long digits;

    int scale;
    boolean negative;
    boolean hasExponent;

    /** How many digits stand before the point, of which a lone zero is none. */
    int wholeDigits;

    private final Value text = new Value();
    private final KeyForecast forecast = new KeyForecast();
    private int keyStart;
    private int keyEnd;

    /** Copies a text in, and returns the position of its first token. */
    public int load(byte[] source, int offset, int length) {
        if (length > MAX_COPIED_BYTES) {
            return DECLINED;
        }
        if (bytes.length < length + PADDING) {
            bytes = new byte[Math.min(2 * length, MAX_COPIED_BYTES) + PADDING];
        }
        System.arraycopy(source, offset, bytes, 0, length);
        bytes[length] = 0;
        return Utf8Check.validEnd(bytes, 0, length) == length ? blank(0) : DECLINED;
    }

    /** Passes any white space. */
    public int blank(int from) {
        byte[] data = bytes;
        int at = from;
        for (int next = data[at]; next <= ' ' && (next == ' ' || next == '\n' || next == '\r' || next == '\t'); ) {
            next = data[++at];
        }
        return at;
    }

    /** Passes any value that lies within {@code depth} arrays and objects. */
    public int value(int at, int depth) {
        int first = bytes[at];
        if (first == '"') {
            return string(at);
        }
        if (first <= '9') {
            return skipNumber(at);
        }
        return first == '{' ? object(at, depth + 1) : first == '[' ? array(at, depth + 1) : word(at);
    }

    private int object(int start, int depth) {
        int at = depth > MAX_DEPTH ? DECLINED : firstItem(start, '}');
        while (hasItem(at)) {
            at = key(at);
            at = at < 0 ? at : nextItem(value(at, depth), '}');
        }
        return end(at);
    }

    private int array(int start, int depth) {
        int at = depth > MAX_DEPTH ? DECLINED : firstItem(start, ']');
        while (hasItem(at)) {
            at = nextItem(value(at, depth), ']');
        }
        return end(at);
    }

    /**
     * Enters an array or an object. The result is for {@link #hasItem}, and then for {@link #end}:
     *
     * <pre>
     * for (at = firstItem(start, ']'); hasItem(at); at = nextItem(value(at, depth), ']')) {}
     * return end(at);
     * </pre>
     */
    public int firstItem(int start, char closer) {
        int at = blank(start + 1);
        return bytes[at] == closer ? ~(at + 1) : at;
    }

    /** As {@link #firstItem}, at a position that may be {@link #DECLINED}, or hold another kind of value. */
    public int enter(int at, char opener) {
        return at >= 0 && bytes[at] == opener ? firstItem(at, opener == '[' ? ']' : '}') : DECLINED;
    }

    /** Goes on from the end of an element or a member, which may be {@link #DECLINED}. */
    public int nextItem(int after, char closer) {
        if (after < 0) {
            return DECLINED;
        }
        int at = blank(after);
        return bytes[at] == ',' ? blank(at + 1) : bytes[at] == closer ? ~(at + 1) : DECLINED;
    }

    public static boolean hasItem(int step) {
        return step >= 0;
    }

    /** The position after an array or an object that has no more items. */
    public static int end(int step) {
        return step == DECLINED ? DECLINED : ~step;
    }

    /** Passes a key and its colon, up to the value. */
    public int key(int at) {
        int length = forecast.match(bytes, at);
        if (length == 0) {
            return unexpectedKey(at);
        }
        escaped = false;
        keyStart = at;
        keyEnd = at + length - 1;
        return blank(at + length);
    }

    private int unexpectedKey(int at) {
        int end = bytes[at] == '"' ? string(at) : DECLINED;
        if (end < 0 || end - at > MAX_KEY_LENGTH) {
            return DECLINED;
        }
        keyStart = at;
        keyEnd = end;
        if (!escaped && bytes[end] == ':') {
            forecast.learn(bytes, at, end + 1);
        }
        int colon = blank(end);
        return bytes[colon] == ':' ? blank(colon + 1) : DECLINED;
    }

    /** The position after the quotes of the key that has just been passed. */
    int keyEnd() {
        return keyEnd;
    }

    /** The {@link #characters} of the key that has just been passed. */
    public Value keyCharacters() {
        return characters(keyStart, keyEnd);
    }

    /** Whether the key that has just been passed has these characters. */
    public boolean keyIs(byte[] name, int offset, int length) {
        if (!escaped) {
            return keyEnd - keyStart - 2 == length && holds(bytes, keyStart + 1, name, offset, length);
        }
        Value key = keyCharacters();
        return key.length == length && holds(key.bytes, key.offset, name, offset, length);
    }

    /** Whether two names of one length are the same. */
    public static boolean holds(byte[] key, int at, byte[] name, int offset, int length) {
        for (int i = 0; i < length; i++) {
            if (key[at + i] != name[offset + i]) {
                return false;
            }
        }
        return true;
    }

    /** Passes {@code true}, {@code false} or {@code null}. */
    int word(int at) {
        long word = SwarSearch.at(bytes, at);
        if ((int) word == NULL || (int) word == TRUE) {
            return at + 4;
        }
        return (byte) word == 'f' && (int) (word >>> 8) == ALSE ? at + 5 : DECLINED;
    }

    /** Passes a string, from its opening quote. */
    public int string(int start) {
        escaped = false;
        int at = plainEnd(bytes, start + 1);
        return bytes[at] == '"' ? at + 1 : escapes(at);
    }

    /** The first quote, backslash or control character. */
    static int plainEnd(byte[] data, int from) {
        for (int at = from; ; at += Long.BYTES) {
            long hits = stringMarks(SwarSearch.at(data, at));
            if (hits != 0) {
                return at + (Long.numberOfTrailingZeros(hits) >>> 3);
            }
        }
    }

    /** The top bits of a word's quotes, backslashes and control characters. Only the lowest is exact. */
    static long stringMarks(long word) {
        // Flipping one bit puts the quote next to the control characters, so that one subtraction finds them all.
        return (((word ^ (2 * ONES)) - 0x21 * ONES) | ((word ^ ('\\' * ONES)) - ONES)) & ~word & TOPS;
    }

    private int escapes(int first) {
        escaped = true;
        int at = first;
        while (bytes[at] == '\\') {
            int point = escapedPoint(at);
            if (point < 0) {
                return DECLINED;
            }
            at += escapeLength(at, point);
            at = bytes[at] == '\\' ? at : plainEnd(bytes, at);
        }
        return bytes[at] == '"' ? at + 1 : DECLINED;
    }

    /** The code point that an escape stands for, or a negative number. Half a surrogate pair stands for none. */
    int escapedPoint(int at) {
        int letter = bytes[at + 1];
        if (letter != 'u') {
            return switch (letter) {
                case '"', '\\', '/' -> letter;
                case 'b' -> '\b';
                case 'f' -> '\f';
                case 'n' -> '\n';
                case 'r' -> '\r';
                case 't' -> '\t';
                default -> DECLINED;
            };
        }
        int unit = hex(at + 2);
        if (unit < Character.MIN_SURROGATE || unit > Character.MAX_SURROGATE) {
            return unit;
        }
        int low = bytes[at + 6] == '\\' && bytes[at + 7] == 'u' ? hex(at + 8) : DECLINED;
        boolean pair = low >= 0 && Character.isSurrogatePair((char) unit, (char) low);
        return pair ? Character.toCodePoint((char) unit, (char) low) : DECLINED;
    }

    int escapeLength(int at, int point) {
        return bytes[at + 1] != 'u' ? 2 : point > Character.MAX_VALUE ? 12 : 6;
    }

    /** The value of four hexadecimal digits, or a negative number. */
    private int hex(int at) {
        int word = (int) SwarSearch.at(bytes, at);
        int lower = word | 0x20202020;
        int numerals = (word + 0x50505050) & ~(word + 0x46464646);
        int letters = (lower + 0x1F1F1F1F) & ~(lower + 0x19191919) & 0x80808080;
        int nibbles = Integer.reverseBytes((word & 0x0F0F0F0F) + (letters >>> 7) * 9);
        int pairs = (nibbles | (nibbles >>> 4)) & 0x00FF00FF;
        return ((numerals | letters) & ~word & 0x80808080) == 0x80808080 ? (pairs | (pairs >>> 8)) & 0xFFFF : DECLINED;
    }

    /** The characters of the string that has just been passed, between two positions. They last until the next call. */
    public Value characters(int start, int end) {
        return escaped ? unescape(start + 1, end - 1) : text.setBytes(bytes, start + 1, end - start - 2);
    }

    private Value unescape(int from, int to) {
        byte[] out = text.buffer((long) to - from + PADDING);
        int length = 0;
        for (int at = from; at < to; ) {
            if (bytes[at] == '\\') {
                int point = escapedPoint(at);
                length = JsonStrings.put(point, out, length);
                at += escapeLength(at, point);
            } else {
                int count = plainEnd(bytes, at) - at;
                ShortBytes.append(bytes, at, out, length, count);
                length += count;
                at += count;
            }
        }
        return text.setBytes(out, 0, length);
    }

    /** Passes a number without working out its value. */
    int skipNumber(int start) {
        int first = bytes[start] == '-' ? start + 1 : start;
        int at = skipDigits(first);
        if (at == first || (bytes[first] == '0' && at - first > 1)) {
            return DECLINED;
        }
        if (bytes[at] == '.') {
            int point = at;
            at = skipDigits(point + 1);
            if (at == point + 1) {
                return DECLINED;
            }
        }
        return at - start > MAX_NUMBER_LENGTH ? DECLINED : (bytes[at] | 0x20) == 'e' ? exponent(at + 1) : at;
    }

    int skipDigits(int from) {
        for (int at = from; ; at += Long.BYTES) {
            long others = nonDigits(SwarSearch.at(bytes, at) ^ ZEROS);
            if (others != 0) {
                return at + (Long.numberOfTrailingZeros(others) >>> 3);
            }
        }
    }

    private static long nonDigits(long values) {
        return ((values + 0x76 * ONES) | values) & TOPS;
    }

    /** Passes a number, and notes its parts. */
    int number(int start) {
        negative = bytes[start] == '-';
        int first = negative ? start + 1 : start;
        digits = 0;
        int at = addDigits(first);
        int count = at - first;
        boolean zero = bytes[first] == '0';
        if (count == 0 || (zero && count > 1)) {
            return DECLINED;
        }
        wholeDigits = zero ? 0 : count;
        scale = 0;
        if (bytes[at] == '.') {
            int point = at;
            at = addDigits(point + 1);
            scale = at - point - 1;
            if (scale == 0) {
                return DECLINED;
            }
        }
        // Nineteen digits stay below 2 to the 64th, so those that are too large for a long have come out negative.
        if (wholeDigits + scale > LONG_DIGITS && !fitsWithoutZeros(first, at)) {
            digits = -1;
        }
        hasExponent = (bytes[at] | 0x20) == 'e';
        return at - start > MAX_NUMBER_LENGTH ? DECLINED : hasExponent ? exponent(at + 1) : at;
    }

    private boolean fitsWithoutZeros(int from, int to) {
        int at = from;
        while (at < to && bytes[at] <= '0') {
            at++;
        }
        return wholeDigits == 0 && to - at <= LONG_DIGITS;
    }

    private int addDigits(int from) {
        byte[] data = bytes;
        long value = digits;
        for (int at = from; ; at += Long.BYTES) {
            long values = SwarSearch.at(data, at) ^ ZEROS;
            long others = nonDigits(values);
            if (others != 0) {
                int count = Long.numberOfTrailingZeros(others) >>> 3;
                digits = value * Decimals.power(count) + eightDigits((values << (56 - 8 * count)) << 8);
                return at + count;
            }
            value = value * 100_000_000 + eightDigits(values);
        }
    }

    private static long eightDigits(long values) {
        long pairs = ((values * (1 + (10 << 8))) >>> 8) & 0x00FF_00FF_00FF_00FFL;
        long quads = ((pairs * (1 + (100 << 16))) >>> 16) & 0x0000_FFFF_0000_FFFFL;
        return (quads * (1 + (10_000L << 32))) >>> 32;
    }

    private int exponent(int start) {
        int first = bytes[start] == '-' || bytes[start] == '+' ? start + 1 : start;
        int at = first;
        int value = 0;
        for (; bytes[at] >= '0' && bytes[at] <= '9'; at++) {
            value = value * 10 + bytes[at] - '0';
        }
        scale += bytes[start] == '-' ? value : -value;
        return at == first || at - first > MAX_EXPONENT_DIGITS ? DECLINED : at;
    }

    /** Whether the last number has neither a point nor an exponent. */
    boolean isWhole() {
        return scale == 0 && !hasExponent;
    }

    /** The last number, which stands between two positions, as a double. */
    double toDouble(int from, int to) {
        if (digits < 0 || scale < 0 || scale > DecimalFloats.MAX_SCALE) {
            return TextParsers.parseDouble(bytes, from, to - from);
        }
        double magnitude = DecimalFloats.toDouble(digits, scale);
        return negative ? -magnitude : magnitude;
    }

    String ascii(int from, int to) {
        return new String(bytes, from, to - from, StandardCharsets.ISO_8859_1);
    }
}
