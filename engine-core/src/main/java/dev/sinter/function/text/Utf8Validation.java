package dev.sinter.function.text;

import dev.sinter.SinterException;
import dev.sinter.function.SqlFunction;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;

/** A string may hold any bytes. These functions find and mend those that are not UTF-8. */
public final class Utf8Validation {
    public static final String NAMES = "is_valid_utf8 make_valid_utf8 validate_utf8 try_validate_utf8";

    private Utf8Validation() {}

    @SqlFunction(
            names = "is_valid_utf8",
            takes = "string",
            returns = "boolean",
            nullable = true,
            description = "Whether the string's bytes are well-formed UTF-8.",
            example = "is_valid_utf8('año') => true")
    @Scalar
    public static boolean isValid(byte[] text, int offset, int length) {
        return firstFault(text, offset, offset + length) < 0;
    }

    @SqlFunction(
            names = "make_valid_utf8",
            takes = "string",
            returns = "string",
            nullable = true,
            description = "The string with U+FFFD in place of each sequence that is not UTF-8.",
            example = "make_valid_utf8('año') => año")
    @Scalar
    public static void makeValid(byte[] text, int offset, int length, Value out) {
        int end = offset + length;
        int size = 0;
        int from = offset;
        for (int fault = firstFault(text, from, end); fault >= 0; fault = firstFault(text, from, end)) {
            size = ResultBytes.append(out, size, text, from, fault - from);
            size = ResultBytes.appendCodePoint(out, size, Utf8.REPLACEMENT);
            from = fault - sequence(text, fault, end);
        }
        ResultBytes.finish(out, ResultBytes.append(out, size, text, from, end - from));
    }

    @SqlFunction(
            names = "validate_utf8",
            takes = "string",
            returns = "string",
            nullable = true,
            description = "The string, which must be well-formed UTF-8.",
            example = "validate_utf8('año') => año")
    @Scalar(canFail = true)
    public static void validate(byte[] text, int offset, int length, Value out) {
        int fault = firstFault(text, offset, offset + length);
        if (fault >= 0) {
            throw new SinterException("22029", "The string is not UTF-8 at byte " + (fault - offset + 1))
                    .named("INVALID_UTF8_STRING");
        }
        out.setBytes(text, offset, length);
    }

    @SqlFunction(
            names = "try_validate_utf8",
            takes = "string",
            returns = "string",
            description = "The string if it is well-formed UTF-8, and otherwise NULL.",
            example = "try_validate_utf8('año') => año")
    @Scalar(returnsNull = true)
    public static void tryValidate(byte[] text, int offset, int length, Value out) {
        out.setBytes(text, offset, length);
        out.isNull = !isValid(text, offset, length);
    }

    private static int firstFault(byte[] text, int from, int end) {
        for (int at = from; at < end; ) {
            int width = text[at] >= 0 ? 1 : sequence(text, at, end);
            if (width < 0) {
                return at;
            }
            at += width;
        }
        return -1;
    }

    /** The width of a character beyond ASCII, or minus the number of bytes that could still have begun one. */
    private static int sequence(byte[] text, int at, int end) {
        int lead = text[at] & 0xFF;
        if (lead < 0xC2 || lead > 0xF4) {
            return -1;
        }
        int width = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
        // The second byte's range rules out long forms, surrogates and what lies beyond Unicode.
        int least = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
        int most = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
        for (int i = 1; i < width; i++) {
            if (at + i == end || (text[at + i] & 0xFF) < least || (text[at + i] & 0xFF) > most) {
                return -i;
            }
            least = 0x80;
            most = 0xBF;
        }
        return width;
    }
}
