package dev.sinter.vector;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Copies, compares and hashes the short strings that most are, for which the JDK's array methods spend longer getting ready. */
public final class ShortBytes {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
    private static final int TWO_WORDS = 2 * Long.BYTES;
    private static final int THREE_WORDS = 3 * Long.BYTES;
    private static final int SHORT = 4 * Long.BYTES;

    private static final long GOLDEN = 0x9E3779B97F4A7C15L;

    private ShortBytes() {}

    /** Copies to the end of what another array holds: the bytes after the copy may be overwritten. */
    public static void append(byte[] source, int from, byte[] target, int at, int length) {
        if (length <= SHORT && from <= source.length - SHORT && at <= target.length - SHORT) {
            long first = word(source, from);
            long second = word(source, from + Long.BYTES);
            long third = word(source, from + TWO_WORDS);
            long fourth = word(source, from + THREE_WORDS);
            WORDS.set(target, at, first);
            WORDS.set(target, at + Long.BYTES, second);
            WORDS.set(target, at + TWO_WORDS, third);
            WORDS.set(target, at + THREE_WORDS, fourth);
        } else {
            System.arraycopy(source, from, target, at, length);
        }
    }

    /** The first bytes of a string, up to eight, from the top of a long down, with zeros after them. */
    public static long leadingBytes(byte[] bytes, int offset, int length) {
        int count = Math.min(length, Long.BYTES);
        if (offset <= bytes.length - Long.BYTES) {
            // Two shifts, since one of 64 bits would do nothing.
            return word(bytes, offset) & ~(-1L >>> (4 * count) >>> (4 * count));
        }
        long leading = 0;
        for (int i = 0; i < count; i++) {
            leading |= (bytes[offset + i] & 0xFFL) << (Long.SIZE - Byte.SIZE * (i + 1));
        }
        return leading;
    }

    /**
     * A hash whose high half is good for a table, and which is another than that of {@link Hashing}. Strings of 8 to 32
     * bytes are read as four words that may overlap, so that their differing lengths cost no mispredicted branch.
     */
    public static long hash(byte[] bytes, int offset, int length) {
        if (length < Long.BYTES) {
            return mix(0, leadingBytes(bytes, offset, length) >>> Byte.SIZE | (long) length << 56) * GOLDEN;
        }
        if (length > SHORT) {
            return Hashing.of(bytes, offset, length);
        }
        int last = length - Long.BYTES;
        long hash = mix(length * GOLDEN, word(bytes, offset));
        hash = mix(hash, word(bytes, offset + Math.min(Long.BYTES, last)));
        hash = mix(hash, word(bytes, offset + Math.min(TWO_WORDS, last)));
        return mix(hash, word(bytes, offset + last)) * GOLDEN;
    }

    private static long mix(long hash, long word) {
        long mixed = (hash ^ word) * GOLDEN;
        return mixed ^ (mixed >>> 32);
    }

    private static long word(byte[] bytes, int at) {
        return (long) WORDS.get(bytes, at);
    }

    static int compare(byte[] left, int leftAt, int leftLength, byte[] right, int rightAt, int rightLength) {
        int common = Math.min(leftLength, rightLength);
        if (common > 0 && leftAt <= left.length - Long.BYTES && rightAt <= right.length - Long.BYTES) {
            int unused = Byte.SIZE * Math.max(0, Long.BYTES - common);
            long a = (long) WORDS.get(left, leftAt) >>> unused;
            long b = (long) WORDS.get(right, rightAt) >>> unused;
            if (a != b) {
                return Long.compareUnsigned(a, b);
            }
            if (common <= Long.BYTES) {
                return leftLength - rightLength;
            }
        }
        return Arrays.compareUnsigned(left, leftAt, leftAt + leftLength, right, rightAt, rightAt + rightLength);
    }

    /** Whether two strings of one length are the same. */
    public static boolean equal(byte[] left, int leftAt, byte[] right, int rightAt, int length) {
        if (length < Long.BYTES) {
            return leadingBytes(left, leftAt, length) == leadingBytes(right, rightAt, length);
        }
        if (length > SHORT) {
            return compare(left, leftAt, length, right, rightAt, length) == 0;
        }
        int last = length - Long.BYTES;
        int second = Math.min(Long.BYTES, last);
        int third = Math.min(TWO_WORDS, last);
        long differences = (word(left, leftAt) ^ word(right, rightAt))
                | (word(left, leftAt + second) ^ word(right, rightAt + second))
                | (word(left, leftAt + third) ^ word(right, rightAt + third))
                | (word(left, leftAt + last) ^ word(right, rightAt + last));
        return differences == 0;
    }
}
