package dev.sinter.function.text;

import dev.sinter.SinterException;
import dev.sinter.function.SqlFunction;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;

/** Lengths, positions and parts of strings. A part points into its argument, so nothing is copied. */
public final class Substrings {
    public static final String NAMES =
            "length len char_length character_length octet_length substring substr left right instr locate position";

    private Substrings() {}

    @SqlFunction(
            names = "length len char_length character_length",
            takes = "string",
            returns = "int",
            bounds = {0, Integer.MAX_VALUE},
            description = "The number of characters in a string, or of bytes in a binary value.",
            example = "length('año') => 3")
    @Scalar
    public static int length(byte[] text, int offset, int length) {
        return Utf8.count(text, offset, offset + length);
    }

    @SqlFunction(
            names = "length len char_length character_length",
            takes = "binary",
            returns = "int",
            bounds = {0, Integer.MAX_VALUE})
    @Scalar
    public static int binaryLength(byte[] bytes, int offset, int length) {
        return length;
    }

    @SqlFunction(
            names = "octet_length",
            takes = "string|binary",
            returns = "int",
            bounds = {0, Integer.MAX_VALUE},
            description = "The number of bytes.",
            example = "octet_length('año') => 4")
    @Scalar
    public static int octetLength(byte[] bytes, int offset, int length) {
        return length;
    }

    @SqlFunction(
            names = "substring substr",
            takes = "string, int, int = 2147483647",
            returns = "same",
            description = "So many characters from a position on. The first is at 1, and the last at -1.",
            example = "substring('sinter', 2, 3) => int")
    @Scalar
    public static void substring(byte[] text, int offset, int length, int position, int count, Value out) {
        int end = offset + length;
        long first = position >= 0 ? Math.max(0, position - 1) : (long) Utf8.count(text, offset, end) + position;
        long wanted = count + Math.min(0, first);
        int from = first <= 0 ? offset : Utf8.skip(text, offset, end, first);
        out.setBytes(text, from, wanted <= 0 ? 0 : Utf8.skip(text, from, end, wanted) - from);
    }

    @SqlFunction(names = "substring substr", takes = "binary, int, int = 2147483647", returns = "same")
    @Scalar
    public static void binarySubstring(byte[] bytes, int offset, int length, int position, int count, Value out) {
        long first = position >= 0 ? Math.max(0, position - 1) : (long) length + position;
        int from = (int) Math.min(length, Math.max(0, first));
        out.setBytes(bytes, offset + from, (int) Math.max(0, Math.min(length, first + count) - from));
    }

    @SqlFunction(
            names = "left",
            takes = "string, int",
            returns = "same",
            description = "So many characters from the start.",
            example = "left('sinter', 3) => sin")
    @Scalar
    public static void left(byte[] text, int offset, int length, int count, Value out) {
        substring(text, offset, length, 1, count, out);
    }

    @SqlFunction(names = "left", takes = "binary, int", returns = "same")
    @Scalar
    public static void binaryLeft(byte[] bytes, int offset, int length, int count, Value out) {
        binarySubstring(bytes, offset, length, 1, count, out);
    }

    @SqlFunction(
            names = "right",
            takes = "string, int",
            returns = "string",
            nullable = true,
            description = "So many characters from the end.",
            example = "right('sinter', 3) => ter")
    @Scalar
    public static void right(byte[] text, int offset, int length, int count, Value out) {
        int from = offset + length;
        for (int i = 0; i < count && from > offset; i++) {
            from = Utf8.previous(text, offset, from);
        }
        out.setBytes(text, from, offset + length - from);
    }

    @SqlFunction(
            names = "instr",
            takes = "string, string",
            returns = "int",
            bounds = {0, Integer.MAX_VALUE},
            description =
                    "The position, from 1, at which the second argument first occurs in the first; or 0."
                            + " A third is the position to search from, backwards if negative, and a fourth says which occurrence.",
            example = "instr('sinter', 'nt') => 3")
    @Scalar
    public static int instr(byte[] text, int offset, int length, byte[] part, int partAt, int partLength) {
        int found = ByteSearch.find(text, offset, offset + length, part, partAt, partLength);
        return found < 0 ? 0 : 1 + Utf8.count(text, offset, found);
    }

    @SqlFunction(
            names = "instr",
            takes = "string, string, int, int = 1",
            returns = "int",
            bounds = {0, Integer.MAX_VALUE})
    @Scalar(canFail = true)
    public static int instrFrom(
            byte[] text, int offset, int length, byte[] part, int partAt, int partLength, int start, int occurrence) {
        if (occurrence < 1) {
            throw new SinterException("22023", "The occurrence that instr looks for must be at least 1");
        }
        if (start == 0 || partLength == 0) {
            return start == 0 ? 0 : 1;
        }
        int end = offset + length;
        long skipped = start > 0 ? start - 1 : (long) Utf8.count(text, offset, end) + start;
        if (skipped < 0) {
            return 0;
        }
        int from = Utf8.skip(text, offset, end, skipped);
        int found = start > 0
                ? ByteSearch.findNth(text, from, end, part, partAt, partLength, occurrence)
                : ByteSearch.findNthBack(
                        text, offset, Math.min(from, end - partLength), part, partAt, partLength, occurrence);
        return found < 0 ? 0 : 1 + Utf8.count(text, offset, found);
    }

    @SqlFunction(
            names = "locate position",
            takes = "string, string",
            returns = "int",
            bounds = {0, Integer.MAX_VALUE},
            description = "The position, from 1, at which the first argument first occurs in the second; or 0."
                    + " A third argument is the position to search from.",
            example = "locate('a', 'banana', 3) => 4")
    @Scalar
    public static int locate(byte[] part, int partAt, int partLength, byte[] text, int offset, int length) {
        return instr(text, offset, length, part, partAt, partLength);
    }

    /** As in Spark, a NULL start gives 0, and the empty string is found at 1 whatever the start. */
    @SqlFunction(
            names = "locate position",
            takes = "string, string, int",
            returns = "int",
            bounds = {0, Integer.MAX_VALUE})
    @Scalar(returnsNull = true, nulls = "$0 | $1")
    public static int locateFrom(Value part, Value text, Value start, Value out) {
        out.isNull = !start.isNull && (part.isNull || text.isNull);
        if (start.isNull || out.isNull || start.low < 1) {
            return 0;
        }
        if (part.length == 0) {
            return 1;
        }
        int end = text.offset + text.length;
        int from = Utf8.skip(text.bytes, text.offset, end, start.low - 1);
        int found = instr(text.bytes, from, end - from, part.bytes, part.offset, part.length);
        return found == 0 ? 0 : (int) start.low - 1 + found;
    }
}
