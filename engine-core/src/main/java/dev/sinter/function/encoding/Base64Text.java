package dev.sinter.function.encoding;

import dev.sinter.SinterException;
import dev.sinter.function.SqlFunction;
import dev.sinter.function.text.ResultBytes;
import dev.sinter.function.text.Utf8;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;

/** Base64 as MIME has it. The JDK's codec cannot work on a part of an array without allocating. */
public final class Base64Text {
    public static final String NAMES = "base64 unbase64";

    private static final String ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    private static final int BYTES_PER_LINE = 57;
    private static final byte[] VALUES = new byte[256];

    static {
        for (int i = 0; i < VALUES.length; i++) {
            VALUES[i] = (byte) ALPHABET.indexOf(i);
        }
    }

    private Base64Text() {}

    @SqlFunction(
            names = "base64",
            takes = "binary",
            returns = "string",
            description = "The bytes in Base64, in lines of 76 characters.",
            example = "base64('hi') => aGk=")
    @Scalar
    public static void encode(byte[] bytes, int offset, int length, Value out) {
        byte[] target = ResultBytes.reserve(out, (length + 2L) / 3 * 4 + length / BYTES_PER_LINE * 2L);
        int size = 0;
        for (int done = 0; done < length; done += 3) {
            if (done > 0 && done % BYTES_PER_LINE == 0) {
                target[size++] = '\r';
                target[size++] = '\n';
            }
            int present = Math.min(3, length - done);
            int bits = 0;
            for (int i = 0; i < present; i++) {
                bits |= (bytes[offset + done + i] & 0xFF) << (16 - 8 * i);
            }
            for (int i = 0; i < 4; i++) {
                target[size++] = (byte) (i <= present ? ALPHABET.charAt((bits >> (18 - 6 * i)) & 63) : '=');
            }
        }
        out.setBytes(target, 0, size);
    }

    @SqlFunction(
            names = "unbase64",
            takes = "string",
            returns = "binary",
            description = "The bytes that Base64 text stands for. Characters outside its alphabet are ignored.",
            example = "unbase64('aGk=') => hi")
    @Scalar(canFail = true)
    public static void decode(byte[] text, int offset, int length, Value out) {
        if (!decoded(text, offset, length, false, out)) {
            throw new SinterException("22018", Utf8.excerpt(Utf8.string(text, offset, length)) + " is not Base64")
                    .named("CONVERSION_INVALID_INPUT");
        }
    }

    /** Returns whether the text is valid. Strictly, it has only white space beside the alphabet, and no spare padding. */
    static boolean decoded(byte[] text, int offset, int length, boolean strict, Value out) {
        byte[] target = out.buffer(length);
        int size = 0;
        int digits = 0;
        int padding = 0;
        int bits = 0;
        for (int at = offset; at < offset + length; at++) {
            int value = VALUES[text[at] & 0xFF];
            if (value >= 0) {
                if (padding > 0) {
                    return false;
                }
                bits = bits << 6 | value;
                int place = digits++ % 4;
                if (place > 0) {
                    target[size++] = (byte) (bits >> (6 - 2 * place));
                }
            } else if (text[at] == '=') {
                if (padding++ == 1 && digits % 4 == 2 && text[at - 1] != '=') {
                    return false;
                }
            } else if (strict && !Character.isWhitespace(text[at])) {
                return false;
            }
        }
        out.setBytes(target, 0, size);
        int missing = -digits & 3;
        return missing < 3 && (padding == 0 || padding == missing || (!strict && missing > 0 && padding > missing));
    }
}
