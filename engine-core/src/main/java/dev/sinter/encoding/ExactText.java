package dev.sinter.encoding;

import dev.sinter.SinterException;
import dev.sinter.vector.Value;

/** Java's strings as UTF-8. {@code String.getBytes} would allocate, and turn a lone surrogate into a question mark. */
public final class ExactText {
    private static final int MAX_BYTES_PER_CHAR = 3;

    private ExactText() {}

    /** Encodes into the start of the holder's buffer, or fails. */
    public static void store(String text, Value out) {
        int refused = encode(text, out);
        if (refused >= 0) {
            throw new SinterException("22021", "The string has half of a surrogate pair at index " + refused);
        }
    }

    /** As {@link #store}, but gives the index of a lone surrogate, or -1 if there is none. */
    static int encode(String text, Value out) {
        int length = text.length();
        byte[] bytes = out.buffer((long) length * MAX_BYTES_PER_CHAR);
        int at = 0;
        for (char c; at < length && (c = text.charAt(at)) < 0x80; at++) {
            bytes[at] = (byte) c;
        }
        int next = at;
        while (next < length) {
            int point = text.codePointAt(next);
            if (point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE) {
                return next;
            }
            next += Character.charCount(point);
            int following = point < 0x80 ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
            bytes[at++] = (byte) (following == 0 ? point : (0xFF80 >> following) | (point >> (6 * following)));
            for (int shift = 6 * (following - 1); shift >= 0; shift -= 6) {
                bytes[at++] = (byte) (0x80 | ((point >> shift) & 0x3F));
            }
        }
        out.setBytes(bytes, 0, at);
        return -1;
    }
}
