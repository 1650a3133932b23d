package dev.sinter.text;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Finds how far bytes are well-formed UTF-8. */
public final class Utf8Check {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long TOPS = 0x8080_8080_8080_8080L;

    private Utf8Check() {}

    /** The start of the first character that is ill-formed or cut short, or {@code to}. The array has 16 bytes after that. */
    public static int validEnd(byte[] data, int from, int to) {
        int at = asciiEnd(data, from, to);
        while (at < to) {
            int next = othersEnd(data, at, to);
            if (next == at) {
                return at;
            }
            at = asciiEnd(data, next, to);
        }
        return to;
    }

    private static int asciiEnd(byte[] data, int from, int to) {
        for (int at = from; at < to; at += 2 * Long.BYTES) {
            long first = (long) WORDS.get(data, at) & TOPS;
            long second = (long) WORDS.get(data, at + Long.BYTES) & TOPS;
            if ((first | second) != 0) {
                int bit = Long.numberOfTrailingZeros(first);
                return at + ((bit + (bit >>> 6) * Long.numberOfTrailingZeros(second)) >>> 3);
            }
        }
        return to;
    }

    /** The end of a run of well-formed characters beyond ASCII. */
    private static int othersEnd(byte[] data, int from, int to) {
        int at = from;
        while (true) {
            int width = width((int) (long) WORDS.get(data, at));
            if (width == 0 || width > to - at) {
                return at;
            }
            at += width;
        }
    }

    /** The length of the character in the low bytes, or 0 for ASCII, overlong forms, surrogates and other faults. */
    private static int width(int bytes) {
        if ((bytes & 0xC0C0F0) == 0x8080E0) {
            int top = bytes & 0x200F;
            return top == 0 || top == 0x200D ? 0 : 3;
        }
        if ((bytes & 0xC0E0) == 0x80C0) {
            return (bytes & 0x1E) == 0 ? 0 : 2;
        }
        int plane = ((bytes & 7) << 2) | ((bytes >>> 12) & 3);
        return (bytes & 0xC0C0C0F8) == 0x808080F0 && plane >= 1 && plane <= 16 ? 4 : 0;
    }
}
