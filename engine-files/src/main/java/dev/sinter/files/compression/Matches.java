package dev.sinter.files.compression;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** What compressors that copy earlier bytes share: reading and hashing words, and measuring a match. */
public final class Matches {
    /** A search stops so far before the end of its input, and so may read whole words. */
    public static final int MARGIN = 40;

    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final int TWO_WORDS = 2 * Long.BYTES;

    private Matches() {}

    public static long word(byte[] bytes, int at) {
        return (long) WORDS.get(bytes, at);
    }

    public static void setWord(byte[] bytes, int at, long word) {
        WORDS.set(bytes, at, word);
    }

    /** A hash, in the high bits, of so many of a word's first bytes. */
    public static long hash(long word, int bytes) {
        return word * (0x9E3779B97F4A7C15L << (Long.SIZE - Byte.SIZE * bytes));
    }

    /** Where the bytes from {@code from} on stop being those at a distance before, or else soon after {@code last}. */
    public static int end(byte[] bytes, int from, int distance, int last) {
        int end = from;
        int equal;
        do {
            // Whether the first word is all equal is too irregular to branch on.
            int first = Long.numberOfTrailingZeros(word(bytes, end) ^ word(bytes, end - distance));
            int second = Long.numberOfTrailingZeros(word(bytes, end + 8) ^ word(bytes, end + 8 - distance));
            equal = (first + (second & -(first >>> 6))) >>> 3;
            end += equal;
        } while (equal == TWO_WORDS && end < last);
        return end;
    }
}
