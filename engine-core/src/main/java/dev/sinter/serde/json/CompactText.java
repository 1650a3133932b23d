package dev.sinter.serde.json;

import dev.sinter.text.TextFormatters;
import dev.sinter.vector.ShortBytes;
import dev.sinter.vector.Value;
import org.jspecify.annotations.Nullable;

/**
 * Builds JSON text out of values that a scanner has passed, as Jackson's generator would copy them: without white space,
 * and with no needless escapes. Characters that generators spell in several ways are declined.
 */
public final class CompactText {
    /** The bytes so far, which the caller may lower in order to take some back. */
    public int length;

    private final JsonScanner scanner;
    private final boolean respellsNumbers;
    private final Value text = new Value();
    private final Value number = new Value();
    private byte[] out = text.buffer(JsonScanner.PADDING);

    /** With {@code respellsNumbers}, 1.50 and 15e-1 become 1.5, as they do on their way through a double. */
    public CompactText(JsonScanner scanner, boolean respellsNumbers) {
        this.scanner = scanner;
        this.respellsNumbers = respellsNumbers;
    }

    /** The text so far, which lasts until more is added. */
    public Value text() {
        return text.setBytes(out, 0, length);
    }

    public void put(int mark) {
        reserve(1);
        out[length++] = (byte) mark;
    }

    /** Adds the comma before a value, unless it is the first of all or of an array. */
    public void separate() {
        if (length > 0 && out[length - 1] != '[') {
            put(',');
        }
    }

    public void remove(int position) {
        System.arraycopy(out, position + 1, out, position, --length - position);
    }

    public void append(Value characters) {
        append(characters.bytes, characters.offset, characters.length);
    }

    /** Adds the value between two positions of the scanner, and says whether it could. */
    public boolean appendValue(int from, int to) {
        byte[] bytes = scanner.bytes;
        for (int at = from; at < to; ) {
            int first = bytes[at];
            if (first == '"') {
                at = string(at);
            } else if (first == '-' || (first >= '0' && first <= '9')) {
                at = number(at);
            } else {
                if (first > ' ') {
                    put(first);
                }
                at++;
            }
            if (at < 0) {
                return false;
            }
        }
        return true;
    }

    /** A string's characters, or the text of any other value; or null. It starts afresh, and lasts until the next call. */
    public @Nullable Value textOf(int from, int to) {
        length = 0;
        if (scanner.skipDigits(from) == to) {
            return text.setBytes(scanner.bytes, from, to - from);
        }
        return scanner.bytes[from] == '"' ? scanner.characters(from, to) : appendValue(from, to) ? text() : null;
    }

    private int string(int start) {
        byte[] bytes = scanner.bytes;
        int end = scanner.string(start);
        reserve(end - start);
        for (int at = start; at < end; ) {
            int next = bytes[at];
            if (next != '\\') {
                if ((next & 0xF0) == 0xF0) {
                    return JsonScanner.DECLINED;
                }
                out[length++] = (byte) next;
                at++;
            } else if (bytes[at + 1] != 'u' && bytes[at + 1] != '/') {
                out[length++] = bytes[at++];
                out[length++] = bytes[at++];
            } else {
                int point = scanner.escapedPoint(at);
                if (point < ' ' || point == '"' || point == '\\' || point > Character.MAX_VALUE) {
                    return JsonScanner.DECLINED;
                }
                length = JsonStrings.put(point, out, length);
                at += scanner.escapeLength(at, point);
            }
        }
        return end;
    }

    private int number(int start) {
        int end = scanner.number(start);
        if (!respellsNumbers || (scanner.isWhole() && (scanner.digits != 0 || !scanner.negative))) {
            append(scanner.bytes, start, end - start);
        } else if (isPrintedAsWritten()) {
            int kept = end;
            while (scanner.bytes[kept - 1] == '0' && scanner.bytes[kept - 2] != '.') {
                kept--;
            }
            append(scanner.bytes, start, kept - start);
        } else {
            double value = scanner.toDouble(start, end);
            if (scanner.isWhole() || Double.isInfinite(value)) {
                return JsonScanner.DECLINED;
            }
            TextFormatters.formatDouble(value, number);
            append(number);
        }
        return end;
    }

    /** A double keeps 15 digits, and prints without an exponent from 0.001 to 9999999. */
    private boolean isPrintedAsWritten() {
        return !scanner.hasExponent
                && scanner.scale > 0
                && scanner.wholeDigits <= 7
                && scanner.wholeDigits + scanner.scale <= 15
                && (scanner.wholeDigits > 0 || scanner.scale <= 3);
    }

    private void append(byte[] bytes, int offset, int count) {
        reserve(count);
        ShortBytes.append(bytes, offset, out, length, count);
        length += count;
    }

    private void reserve(int count) {
        if (count > out.length - length) {
            out = text.buffer((long) length + count + JsonScanner.PADDING);
        }
    }
}
