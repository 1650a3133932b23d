package dev.sinter.function.text;

import dev.sinter.function.SqlFunction;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;

/** Removes spaces, or other characters, from the ends of a string. */
public final class Trimming {
    public static final String NAMES = "trim btrim ltrim rtrim";

    private Trimming() {}

    @SqlFunction(
            names = "trim btrim",
            takes = "string",
            returns = "string",
            description = "The string without spaces at either end, or without any of the given characters.",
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
            description = "The string without spaces at its start, or without any of the given characters.",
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
            description = "The string without spaces at its end, or without any of the given characters.",
            example = "rtrim('a  ') => a")
    @Scalar
    public static void trimEnd(byte[] text, int offset, int length, Value out) {
        int kept = length;
        while (kept > 0 && text[offset + kept - 1] == ' ') {
            kept--;
        }
        out.setBytes(text, offset, kept);
    }

    @SqlFunction(names = "trim btrim", takes = "string, string", returns = "string")
    @Scalar
    public static void strip(byte[] text, int offset, int length, byte[] set, int setAt, int setLength, Value out) {
        stripStart(text, offset, length, set, setAt, setLength, out);
        stripEnd(text, out.offset, out.length, set, setAt, setLength, out);
    }

    @SqlFunction(names = "ltrim", takes = "string, string", returns = "string")
    @Scalar
    public static void stripStart(
            byte[] text, int offset, int length, byte[] set, int setAt, int setLength, Value out) {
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

    @SqlFunction(names = "rtrim", takes = "string, string", returns = "string")
    @Scalar
    public static void stripEnd(byte[] text, int offset, int length, byte[] set, int setAt, int setLength, Value out) {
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
