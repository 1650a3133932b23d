package dev.sinter.function.encoding;

import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.function.Arguments;
import dev.sinter.function.SqlFunction;
import dev.sinter.function.text.ResultBytes;
import dev.sinter.text.ScalarText;
import dev.sinter.types.AtomicType;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;

/** Two digits for each byte. */
public final class Hexadecimal {
    public static final String NAMES = "hex unhex";

    static final String UPPER = "0123456789ABCDEF";
    private static final String LOWER = "0123456789abcdef";
    private static final long EACH_BYTE = 0x0101_0101_0101_0101L;

    private Hexadecimal() {}

    @SqlFunction(
            names = "hex",
            takes = "bigint|binary|string",
            returns = "string",
            description = "A number, in two's complement, or the bytes of a value, in hexadecimal.",
            example = "hex(255) => FF")
    public static Expression hex(Arguments call) {
        String method = call.type(0) == AtomicType.LONG ? "ofNumber" : "ofBytes";
        return call.call(AtomicType.STRING, Implementation.of(Hexadecimal.class, method));
    }

    @Scalar
    public static void ofNumber(long number, Value out) {
        int size = Math.max(1, (Long.SIZE - Long.numberOfLeadingZeros(number) + 3) / 4);
        byte[] target = out.buffer(size);
        for (int i = 0; i < size; i++) {
            target[size - 1 - i] = (byte) UPPER.charAt((int) (number >>> (4 * i)) & 15);
        }
        out.setBytes(target, 0, size);
    }

    @Scalar
    public static void ofBytes(byte[] bytes, int offset, int length, Value out) {
        write(bytes, offset, length, UPPER, out);
    }

    /** As {@link #ofBytes}, in lower case. The bytes may be at the start of the holder's own array. */
    public static void ofDigest(byte[] bytes, int length, Value out) {
        write(bytes, 0, length, LOWER, out);
    }

    private static void write(byte[] bytes, int offset, int length, String digits, Value out) {
        byte[] target = ResultBytes.reserve(out, 2L * length);
        int whole = length & -Integer.BYTES;
        for (int i = length - 1; i >= whole; i--) {
            int value = bytes[offset + i];
            target[2 * i] = (byte) digits.charAt((value >> 4) & 15);
            target[2 * i + 1] = (byte) digits.charAt(value & 15);
        }
        int gap = digits.charAt(10) - '9' - 1;
        for (int i = whole - Integer.BYTES; i >= 0; i -= Integer.BYTES) {
            ScalarText.put(target, 2 * i, eightDigits(bytes, offset + i, gap));
        }
        out.setBytes(target, 0, 2 * length);
    }

    /** The digits of four bytes, the first lowest. So many characters lie between 9 and the first letter. */
    private static long eightDigits(byte[] bytes, int at, int gap) {
        long spaced = (bytes[at] & 0xFFL)
                | ((bytes[at + 1] & 0xFFL) << 16)
                | ((bytes[at + 2] & 0xFFL) << 32)
                | ((bytes[at + 3] & 0xFFL) << 48);
        long halves = ((spaced >>> 4) | (spaced << 8)) & (15 * EACH_BYTE);
        long letters = ((halves + 6 * EACH_BYTE) >>> 4) & EACH_BYTE;
        return halves + '0' * EACH_BYTE + letters * gap;
    }

    @SqlFunction(
            names = "unhex",
            takes = "string",
            returns = "binary",
            description = "The bytes that hexadecimal digits stand for, or NULL if there is any other character.",
            example = "unhex('6869') => hi")
    @Scalar(returnsNull = true)
    public static void unhex(byte[] text, int offset, int length, Value out) {
        int size = (length + 1) / 2;
        byte[] target = out.buffer(size);
        int at = offset - length % 2;
        for (int i = 0; i < size; i++, at += 2) {
            int value = (at < offset ? 0 : digit(text[at]) << 4) | digit(text[at + 1]);
            if (value < 0) {
                out.setNull();
                return;
            }
            target[i] = (byte) value;
        }
        out.setBytes(target, 0, size);
    }

    /** A digit's value, or -1. */
    static int digit(byte character) {
        return character < 0 ? -1 : Character.digit(character, 16);
    }
}
