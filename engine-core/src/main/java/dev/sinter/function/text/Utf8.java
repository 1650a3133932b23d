package dev.sinter.function.text;

import dev.sinter.vector.ShortBytes;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/**
 * Walks UTF-8 text, eight bytes at a time where it can. Every byte that is not a continuation byte starts a character,
 * so malformed text is walked safely too.
 */
public final class Utf8 {
    public static final int REPLACEMENT = 0xFFFD;
    static final long LOW_BITS = 0x0101010101010101L;
    static final long HIGH_BITS = 0x8080808080808080L;

    private static final int EXCERPT_LENGTH = 80;
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private Utf8() {}

    /** Eight bytes, the first of them lowest. */
    static long word(byte[] bytes, int at) {
        return (long) WORDS.get(bytes, at);
    }

    static void putWord(byte[] bytes, int at, long word) {
        WORDS.set(bytes, at, word);
    }

    /** Whether no byte between two offsets is beyond ASCII. */
    public static boolean isAscii(byte[] bytes, int from, int end) {
        long tops = 0;
        if (end - from < Long.BYTES) {
            tops = ShortBytes.leadingBytes(bytes, from, end - from);
        } else {
            for (int at = from; at < end; at += Long.BYTES) {
                tops |= word(bytes, Math.min(at, end - Long.BYTES));
            }
        }
        return (tops & HIGH_BITS) == 0;
    }

    /** Whether a byte lies inside a character, and does not start it. */
    public static boolean isContinuation(byte value) {
        return value < (byte) 0xC0;
    }

    /** The number of characters between two offsets. */
    public static int count(byte[] bytes, int from, int end) {
        int continuations = 0;
        int at = from;
        for (; at <= end - Long.BYTES; at += Long.BYTES) {
            continuations += highBitCount(continuations(word(bytes, at)));
        }
        if (at <= bytes.length - Long.BYTES) {
            continuations += highBitCount(continuations(word(bytes, at)) & ~(-1L << (Byte.SIZE * (end - at))));
        } else {
            for (; at < end; at++) {
                continuations += isContinuation(bytes[at]) ? 1 : 0;
            }
        }
        return end - from - continuations;
    }

    /** Quicker than {@link Long#bitCount}, which on Arm is a round trip through the vector registers. */
    private static int highBitCount(long highBits) {
        return (int) (((highBits >>> 7) * LOW_BITS) >>> 56);
    }

    private static long continuations(long word) {
        return word & ~(word << 1) & HIGH_BITS;
    }

    /** The offset so many characters after {@code from}, or {@code end} if there are too few. */
    static int skip(byte[] bytes, int from, int end, long characters) {
        if (characters >= end - from) {
            return end;
        }
        int at = from;
        int left = (int) characters;
        while (left >= Long.BYTES && at <= end - Long.BYTES && (word(bytes, at) & HIGH_BITS) == 0) {
            at += Long.BYTES;
            left -= Long.BYTES;
        }
        if (left < Long.BYTES
                && at <= bytes.length - Long.BYTES
                && (word(bytes, at) & HIGH_BITS & ~(-1L << (Byte.SIZE * left))) == 0) {
            return at + left;
        }
        for (; left > 0 && at < end; left--) {
            at = next(bytes, at, end);
        }
        return at;
    }

    /** The offset after the character that starts at {@code at}. */
    public static int next(byte[] bytes, int at, int end) {
        int next = at + 1;
        while (next < end && isContinuation(bytes[next])) {
            next++;
        }
        return next;
    }

    /** The offset of the character that ends at {@code at}. */
    static int previous(byte[] bytes, int start, int at) {
        int previous = at - 1;
        while (previous > start && isContinuation(bytes[previous])) {
            previous--;
        }
        return previous;
    }

    /** The code point that two to four bytes encode, or -1 if they are malformed. */
    static int decode(byte[] bytes, int at, int width) {
        int lead = bytes[at] & 0xFF;
        if (width < 2 || width > 4 || Integer.numberOfLeadingZeros(~(lead << 24)) != width) {
            return -1;
        }
        int codePoint = lead & (0x7F >> width);
        for (int i = 1; i < width; i++) {
            codePoint = (codePoint << 6) | (bytes[at + i] & 0x3F);
        }
        boolean surrogate = codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE;
        return width(codePoint) != width || surrogate || codePoint > Character.MAX_CODE_POINT ? -1 : codePoint;
    }

    /** Writes a code point, and returns the offset after it. */
    static int encode(int codePoint, byte[] bytes, int at) {
        int width = width(codePoint);
        int rest = codePoint;
        for (int i = width - 1; i > 0; i--) {
            bytes[at + i] = (byte) (0x80 | (rest & 0x3F));
            rest >>= 6;
        }
        bytes[at] = (byte) (width == 1 ? rest : (0xFF00 >> width) | rest);
        return at + width;
    }

    private static int width(int codePoint) {
        return codePoint < 0x80 ? 1 : codePoint < 0x800 ? 2 : codePoint < 0x10000 ? 3 : 4;
    }

    /** The character between two offsets, or U+FFFD if it is malformed. */
    public static int codePoint(byte[] bytes, int at, int next) {
        int codePoint = bytes[at] >= 0 ? bytes[at] : decode(bytes, at, next - at);
        return codePoint < 0 ? REPLACEMENT : codePoint;
    }

    /** Decodes text, which allocates: for errors and slow paths. */
    public static String string(byte[] bytes, int offset, int length) {
        return new String(bytes, offset, length, StandardCharsets.UTF_8);
    }

    /** The start of a user's text in quotes, for an error message. */
    public static String excerpt(String text) {
        return "'" + (text.length() > EXCERPT_LENGTH ? text.substring(0, EXCERPT_LENGTH) + "..." : text) + "'";
    }
}
