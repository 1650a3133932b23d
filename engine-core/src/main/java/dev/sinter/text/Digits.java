package dev.sinter.text;

import dev.sinter.numeric.Decimals;
import dev.sinter.types.DecimalType;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Reads and writes runs of ASCII digits. */
final class Digits {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ZEROS = 0x3030_3030_3030_3030L;

    private Digits() {}

    /** The value of 1 to 19 digits that fit a long, and a negative number for any other text. */
    static long read(byte[] bytes, int offset, int count) {
        if (count > 0 && count <= Long.BYTES && offset <= bytes.length - Long.BYTES) {
            return readWord(bytes, offset, count);
        }
        if (count <= 0 || count > DecimalType.MAX_LONG_PRECISION + 1) {
            return -1;
        }
        return count > Long.BYTES ? readWords(bytes, offset, count) : readEach(bytes, offset, count);
    }

    /** One load and no loop, so that numbers of varying length cost no mispredicted branch. */
    private static long readWord(byte[] bytes, int offset, int count) {
        long digits = (word(bytes, offset) ^ ZEROS) << (Long.SIZE - Byte.SIZE * count);
        long pairs = (digits * 10 + (digits >>> 8)) & 0x00FF_00FF_00FF_00FFL;
        long quads = (pairs * 100 + (pairs >>> 16)) & 0x0000_FFFF_0000_FFFFL;
        return areDigits(digits) ? (quads * 10_000 + (quads >>> 32)) & 0xFFFF_FFFFL : -1;
    }

    /** Nineteen digits stay below 2 to the 64th, so a number too large for a long comes out negative. */
    private static long readWords(byte[] bytes, int offset, int count) {
        int leading = (count - 1) % Long.BYTES + 1;
        long value = readWord(bytes, offset, leading);
        long invalid = value;
        for (int at = offset + leading; at < offset + count; at += Long.BYTES) {
            long eight = readWord(bytes, at, Long.BYTES);
            invalid |= eight;
            value = value * 100_000_000 + eight;
        }
        return invalid < 0 ? -1 : value;
    }

    private static long readEach(byte[] bytes, int offset, int count) {
        long value = 0;
        int invalid = 0;
        for (int i = offset; i < offset + count; i++) {
            int digit = bytes[i] - '0';
            invalid |= digit | (9 - digit);
            value = value * 10 + digit;
        }
        return invalid < 0 ? -1 : value;
    }

    /** The value of two digits, and a negative number for any other text. */
    static int readPair(byte[] bytes, int offset) {
        int tens = bytes[offset] - '0';
        int ones = bytes[offset + 1] - '0';
        return (tens | ones | (9 - tens) | (9 - ones)) >> 31 | (tens * 10 + ones);
    }

    private static long word(byte[] bytes, int offset) {
        return (long) WORDS.get(bytes, offset);
    }

    /** Whether each byte is 0 to 9. */
    private static boolean areDigits(long word) {
        return ((word | (word + 0x7676_7676_7676_7676L)) & 0x8080_8080_8080_8080L) == 0;
    }

    /** Writes a number's magnitude, padded with zeros to a width, and returns the position after it. */
    static int write(byte[] bytes, int at, long number, int width) {
        long negative = number < 0 ? number : -number;
        int count = width;
        while (count <= DecimalType.MAX_LONG_PRECISION && negative <= -Decimals.power(count)) {
            count++;
        }
        for (int i = at + count - 1; i >= at; i--) {
            long rest = negative / 10;
            bytes[i] = (byte) ('0' + rest * 10 - negative);
            negative = rest;
        }
        return at + count;
    }
}
