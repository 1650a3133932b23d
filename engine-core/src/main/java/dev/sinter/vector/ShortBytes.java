package dev.sinter.vector;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Copies and compares the short strings that most are, for which the JDK's array methods spend longer getting ready. */
public final class ShortBytes {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
    private static final int TWO_WORDS = 2 * Long.BYTES;
    private static final int SHORT = 4 * Long.BYTES;

    private ShortBytes() {}

    /** Copies to the end of what another array holds: the bytes after the copy may be overwritten. */
    public static void append(byte[] source, int from, byte[] target, int at, int length) {
        if (length <= TWO_WORDS && from <= source.length - TWO_WORDS && at <= target.length - TWO_WORDS) {
            long first = (long) WORDS.get(source, from);
            long second = (long) WORDS.get(source, from + Long.BYTES);
            WORDS.set(target, at, first);
            WORDS.set(target, at + Long.BYTES, second);
        } else {
            System.arraycopy(source, from, target, at, length);
        }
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

    static boolean equal(byte[] left, int leftAt, byte[] right, int rightAt, int length) {
        if (length < Long.BYTES || length > SHORT) {
            return compare(left, leftAt, length, right, rightAt, length) == 0;
        }
        int last = length - Long.BYTES;
        long differences = (long) WORDS.get(left, leftAt + last) ^ (long) WORDS.get(right, rightAt + last);
        for (int at = 0; at < last; at += Long.BYTES) {
            differences |= (long) WORDS.get(left, leftAt + at) ^ (long) WORDS.get(right, rightAt + at);
        }
        return differences == 0;
    }
}
