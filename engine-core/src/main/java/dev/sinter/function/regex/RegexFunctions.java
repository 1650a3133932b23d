package dev.sinter.function.regex;

import dev.sinter.expression.Call;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.function.Arguments;
import dev.sinter.function.SqlFunction;
import dev.sinter.function.text.ByteSearch;
import dev.sinter.function.text.ResultBytes;
import dev.sinter.function.text.Utf8;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.ArrayVector;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import org.jspecify.annotations.Nullable;

/** Tests, extracts, replaces and splits by regular expressions. */
public final class RegexFunctions {
    public static final String NAMES = "rlike regexp regexp_like regexp_extract regexp_extract_all regexp_replace"
            + " regexp_count regexp_instr regexp_substr split";

    private static final ArrayType STRINGS = new ArrayType(AtomicType.STRING);

    private RegexFunctions() {}

    private static Expression call(Arguments call, String method, DataType type) {
        return new Call(new RegexCall(call.name(), method), call.list(), type);
    }

    @SqlFunction(
            names = "rlike regexp regexp_like",
            takes = "string, string",
            returns = "boolean",
            description = "Whether a Java regular expression matches anywhere in the string.",
            example = "rlike('sinter', 'n.e') => true")
    public static Expression rlike(Arguments call) {
        return call(call, "found", AtomicType.BOOLEAN);
    }

    @Scalar(canFail = true, returnsNull = true, nulls = "present")
    public static boolean found(
            byte[] text, int at, int length, byte[] pattern, int from, int count, Regex regex, Value out) {
        return regex.search(pattern, from, count, out).in(text, at, length).find();
    }

    @SqlFunction(
            names = "regexp_extract",
            takes = "string, string, int = 1",
            returns = "string",
            description = "A group of the first match, where 0 is the whole match; or the empty string.",
            example = "regexp_extract('a12b', '[a-z]([0-9]+)') => 12")
    public static Expression extract(Arguments call) {
        return call(call, "extracted", AtomicType.STRING);
    }

    @Scalar(canFail = true)
    public static void extracted(
            byte[] text, int at, int length, byte[] pattern, int from, int count, int group, Regex regex, Value out) {
        Search search = regex.search(pattern, from, count, out).in(text, at, length);
        if (search.find()) {
            search.group(group, out);
        } else {
            out.setBytes(text, at, 0);
        }
    }

    @SqlFunction(
            names = "regexp_extract_all",
            takes = "string, string, int = 1",
            returns = "array<string>",
            description = "A group of every match, where 0 is the whole match.",
            example = "regexp_extract_all('a1b22', '([0-9]+)') => [\"1\",\"22\"]")
    public static Expression extractAll(Arguments call) {
        return call(call, "allExtracted", STRINGS);
    }

    @Scalar(canFail = true)
    public static void allExtracted(
            byte[] text, int at, int length, byte[] pattern, int from, int count, int group, Regex regex, Value out) {
        Search search = regex.search(pattern, from, count, out).in(text, at, length);
        ArrayVector array = (ArrayVector) out.ownVector(STRINGS);
        while (search.find()) {
            search.group(group, out);
            array.elements.append(out);
        }
        array.appendArray(0);
        out.setNested(array, 0);
    }

    @SqlFunction(
            names = "regexp_replace",
            takes = "string, string, string, int = 1",
            returns = "string",
            description = "The string with the third argument, in which $1 stands for the first group, in place of each"
                    + " match. The fourth is the constant position to search from.",
            example = "regexp_replace('a1b22', '([0-9]+)', '<$1>') => a<1>b<22>")
    public static Expression replace(Arguments call) {
        Literal position = call.constant(3);
        if (!position.isNull() && position.value().low < 1) {
            throw call.mismatch("the position must be at least 1").named("DATATYPE_MISMATCH.VALUE_OUT_OF_RANGE");
        }
        return call(call, "replaced", AtomicType.STRING);
    }

    @Scalar(canFail = true)
    public static void replaced(
            byte[] text,
            int at,
            int length,
            byte[] pattern,
            int from,
            int count,
            byte[] with,
            int withAt,
            int withLength,
            int position,
            Regex regex,
            Value out) {
        Search search = regex.search(pattern, from, count, out).in(text, at, length);
        if ((position > 1 && !search.skip(position - 1)) || !search.find()) {
            out.setBytes(text, at, length);
            return;
        }
        int size = 0;
        int copied = at;
        do {
            size = ResultBytes.append(out, size, text, copied, search.start() - copied);
            size = search.appendReplacement(with, withAt, withAt + withLength, out, size);
            copied = search.end();
        } while (search.find());
        ResultBytes.finish(out, ResultBytes.append(out, size, text, copied, at + length - copied));
    }

    @SqlFunction(
            names = "regexp_count",
            takes = "string, string",
            returns = "int",
            description = "The number of matches.",
            example = "regexp_count('banana', 'an') => 2")
    public static Expression count(Arguments call) {
        return call(call, "counted", AtomicType.INT);
    }

    @Scalar(canFail = true, returnsNull = true, nulls = "present")
    public static int counted(
            byte[] text, int at, int length, byte[] pattern, int from, int count, Regex regex, Value out) {
        Search search = regex.search(pattern, from, count, out).in(text, at, length);
        int matches = 0;
        while (search.find()) {
            matches++;
        }
        return matches;
    }

    @SqlFunction(
            names = "regexp_instr",
            takes = "string, string, int = 0",
            returns = "int",
            description =
                    "The position, from 1, of the first match; or 0. As in Spark, a third argument has no effect.",
            example = "regexp_instr('banana', 'n.') => 3")
    public static Expression position(Arguments call) {
        return call(call, "located", AtomicType.INT);
    }

    @Scalar(canFail = true, returnsNull = true, nulls = "present")
    public static int located(
            byte[] text, int at, int length, byte[] pattern, int from, int count, int group, Regex regex, Value out) {
        Search search = regex.search(pattern, from, count, out).in(text, at, length);
        return search.find() ? 1 + Utf8.count(text, at, search.start()) : 0;
    }

    @SqlFunction(
            names = "regexp_substr",
            takes = "string, string",
            returns = "string",
            description = "The first match, or NULL if there is none or it is empty.",
            example = "regexp_substr('a12b', '[0-9]+') => 12")
    public static Expression substring(Arguments call) {
        return call(call, "firstMatch", AtomicType.STRING);
    }

    @Scalar(canFail = true, returnsNull = true)
    public static void firstMatch(
            byte[] text, int at, int length, byte[] pattern, int from, int count, Regex regex, Value out) {
        extracted(text, at, length, pattern, from, count, 0, regex, out);
        out.isNull = out.length == 0;
    }

    @SqlFunction(
            names = "split",
            takes = "string, string, int = -1",
            returns = "array<string>",
            description = "The pieces between the matches of a regular expression. If the third argument is positive,"
                    + " there are at most that many, and the last has all the rest.",
            example = "split('a1b22c', '[0-9]+') => [\"a\",\"b\",\"c\"]")
    public static Expression split(Arguments call) {
        return call(call, "pieces", STRINGS);
    }

    @Scalar(canFail = true, nulls = "present")
    public static void pieces(
            byte[] text, int at, int length, byte[] pattern, int from, int count, int limit, Regex regex, Value out) {
        ArrayVector array = (ArrayVector) out.ownVector(STRINGS);
        BytesVector pieces = (BytesVector) array.elements;
        int cuts = limit > 0 ? limit - 1 : Integer.MAX_VALUE;
        int plain = plainCharacter(pattern, from, count);
        if (plain >= 0) {
            ByteSearch.cut(text, at, length, (byte) plain, cuts, pieces);
        } else {
            cut(text, at, length, count == 0 ? null : regex.search(pattern, from, count, out), cuts, pieces);
        }
        array.appendArray(0);
        out.setNested(array, 0);
    }

    /** Without a search it cuts between all characters. */
    private static void cut(byte[] text, int at, int length, @Nullable Search search, int cuts, BytesVector pieces) {
        int end = at + length;
        int start = at;
        if (search == null) {
            for (int next = Utf8.next(text, at, end);
                    next < end && pieces.size < cuts;
                    next = Utf8.next(text, next, end)) {
                pieces.append(text, start, next - start);
                start = next;
            }
        } else {
            search.in(text, at, length);
            while (pieces.size < cuts && search.find()) {
                // An empty match at the very start makes no piece.
                if (search.end() > at) {
                    pieces.append(text, start, search.start() - start);
                    start = search.end();
                }
            }
        }
        pieces.append(text, start, end - start);
    }

    /** The one ASCII character that a pattern stands for, or a negative number if it needs a matcher. */
    private static int plainCharacter(byte[] pattern, int from, int count) {
        if (count == 1) {
            return switch (pattern[from]) {
                case '.', '$', '|', '(', ')', '[', '{', '^', '?', '*', '+', '\\' -> -1;
                default -> pattern[from];
            };
        }
        boolean escaped = count == 2 && pattern[from] == '\\' && !Character.isLetterOrDigit(pattern[from + 1]);
        return escaped ? pattern[from + 1] : -1;
    }
}
