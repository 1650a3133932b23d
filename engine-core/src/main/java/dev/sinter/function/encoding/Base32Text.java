package dev.sinter.function.encoding;

import dev.sinter.SinterException;
import dev.sinter.function.SqlFunction;
import dev.sinter.function.text.ResultBytes;
import dev.sinter.function.text.Utf8;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.util.Arrays;

/** Base32 as RFC 4648 has it. */
public final class Base32Text {
    public static final String NAMES = "to_base32 from_base32";

    private static final String ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";
    private static final int DIGIT_BITS = 5;
    private static final int BLOCK_DIGITS = 8;

    private Base32Text() {}

    @SqlFunction(
            names = "to_base32",
            takes = "binary",
            returns = "string",
            description = "The bytes in Base32, with padding.",
            example = "to_base32('hi') => NBUQ====")
    @Scalar
    public static void encode(byte[] bytes, int offset, int length, Value out) {
        long padded = (length + 4L) / DIGIT_BITS * BLOCK_DIGITS;
        byte[] target = ResultBytes.reserve(out, padded);
        int size = 0;
        for (long bit = 0; bit < (long) length * Byte.SIZE; bit += DIGIT_BITS) {
            int index = (int) (bit / Byte.SIZE);
            int pair = bytes[offset + index] << Byte.SIZE | (index + 1 < length ? bytes[offset + index + 1] & 0xFF : 0);
            target[size++] = (byte) ALPHABET.charAt((pair >> (Short.SIZE - DIGIT_BITS - (int) (bit % Byte.SIZE))) & 31);
        }
        Arrays.fill(target, size, (int) padded, (byte) '=');
        out.setBytes(target, 0, (int) padded);
    }

    @SqlFunction(
            names = "from_base32",
            takes = "string",
            returns = "binary",
            description = "The bytes that Base32 text in capitals stands for, with or without its padding.",
            example = "from_base32('NBUQ====') => hi")
    @Scalar(canFail = true)
    public static void decode(byte[] text, int offset, int length, Value out) {
        int end = offset + length;
        while (end > offset && text[end - 1] == '=') {
            end--;
        }
        byte[] target = out.buffer(length);
        int size = 0;
        int bits = 0;
        int pending = 0;
        int at = offset;
        for (; at < end && ALPHABET.indexOf(text[at]) >= 0; at++) {
            bits = bits << DIGIT_BITS | ALPHABET.indexOf(text[at]);
            pending += DIGIT_BITS;
            if (pending >= Byte.SIZE) {
                pending -= Byte.SIZE;
                target[size++] = (byte) (bits >> pending);
            }
        }
        if (at < end || pending >= DIGIT_BITS) {
            throw new SinterException("22018", Utf8.excerpt(Utf8.string(text, offset, length)) + " is not Base32");
        }
        out.setBytes(target, 0, size);
    }
}
