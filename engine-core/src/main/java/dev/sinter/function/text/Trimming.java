package dev.sinter.function.text;

import dev.sinter.expression.Scalar;
import dev.sinter.function.SqlFunction;
import dev.sinter.vector.Value;

/** Removes spaces, or other characters, from the ends of a string. As in Spark, only btrim takes the string first. */
public final class Trimming {
    public static final String NAMES = "trim btrim ltrim rtrim";

    private Trimming() {}

    @SqlFunction(
            names = "trim btrim",
            takes = "string",
            returns = "string",
            description = "The string without spaces at either end. The characters to remove instead"
                    + " come before the string in trim, and after it in btrim.",
            example = "trim('  a b ') => a b")
    @Scalar
    public static void trim(byte[] text, int offset, int length, Value out) {
        trimStart(text, offset, length, out);
        trimEnd(text, out.offset, out.length, out);
    }

    @SqlFunction(
            names = "ltrim",
            takes = "string",
            returns = "string",
            description = "The string without spaces at its start, or without the characters given before it.",
            example = "ltrim('  a') => a")
    @Scalar
    public static void trimStart(byte[] text, int offset, int length, Value out) {
        int skipped = 0;
        while (skipped < length && text[offset + skipped] == ' ') {
            skipped++;
        }
        out.setBytes(text, offset + skipped, length - skipped);
    }

    @SqlFunction(
            names = "rtrim",
            takes = "string",
            returns = "string",
            description = "The string without spaces at its end, or without the characters given before it.",
            example = "rtrim('a  ') => a")
    @Scalar
    public static void trimEnd(byte[] text, int offset, int length, Value out) {
        int kept = length;
        while (kept > 0 && text[offset + kept - 1] == ' ') {
            kept--;
        }
        out.setBytes(text, offset, kept);
    }

    @SqlFunction(names = "btrim", takes = "string, string", returns = "string", example = "btrim('xyaxy', 'yx') => a")
    @Scalar
    public static void stripBoth(byte[] text, int offset, int length, byte[] set, int setAt, int setLength, Value out) {
        strip(set, setAt, setLength, text, offset, length, out);
    }

    @SqlFunction(names = "trim", takes = "string, string", returns = "string", example = "trim('yx', 'xyaxy') => a")
    @Scalar
    public static void strip(byte[] set, int setAt, int setLength, byte[] text, int offset, int length, Value out) {
        stripStart(set, setAt, setLength, text, offset, length, out);
        stripEnd(set, setAt, setLength, text, out.offset, out.length, out);
    }

    @SqlFunction(names = "ltrim", takes = "string, string", returns = "string", example = "ltrim('x', 'xax') => ax")
    @Scalar
    public static void stripStart(
            byte[] set, int setAt, int setLength, byte[] text, int offset, int length, Value out) {
        int end = offset + length;
        int from = offset;
        while (from < end) {
            int next = Utf8.next(text, from, end);
            if (ByteSearch.find(set, setAt, setAt + setLength, text, from, next - from) < 0) {
                break;
            }
            from = next;
        }
        out.setBytes(text, from, end - from);
    }

    @SqlFunction(names = "rtrim", takes = "string, string", returns = "string", example = "rtrim('x', 'xax') => xa")
    @Scalar
    public static void stripEnd(byte[] set, int setAt, int setLength, byte[] text, int offset, int length, Value out) {
        int end = offset + length;
        while (end > offset) {
            int previous = Utf8.previous(text, offset, end);
            if (ByteSearch.find(set, setAt, setAt + setLength, text, previous, end - previous) < 0) {
                break;
            }
            end = previous;
        }
        out.setBytes(text, offset, end - offset);
    }
}
