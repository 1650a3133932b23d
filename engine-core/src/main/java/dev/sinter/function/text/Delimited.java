package dev.sinter.function.text;

import dev.sinter.SinterException;
import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.Literal;
import dev.sinter.function.Arguments;
import dev.sinter.function.SqlFunction;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.List;

/** Picks from lists: the fields of a delimited string, or a call's arguments. A field points into its string. */
public final class Delimited {
    public static final String NAMES = "split_part substring_index find_in_set elt";

    private Delimited() {}

    @SqlFunction(
            names = "split_part",
            takes = "string, string, int",
            returns = "string",
            nullable = true,
            description = "The field at a position between delimiters: 1 is the first, and -1 the last."
                    + " One that does not exist is the empty string.",
            example = "split_part('a.b.c', '.', -2) => b")
    public static Expression splitPart(Arguments call) {
        boolean safe = call.get(2) instanceof Literal position && position.value().low != 0;
        return call.call(
                AtomicType.STRING, Implementation.of(Delimited.class, "field").safeIf(safe));
    }

    @Scalar(canFail = true)
    public static void field(
            byte[] text, int offset, int length, byte[] mark, int markAt, int markLength, int position, Value out) {
        if (position == 0) {
            throw new SinterException("22003", "There is no field 0: split_part's first is 1, and its last -1")
                    .named("INVALID_INDEX_OF_ZERO");
        }
        int end = offset + length;
        int skipped = position > 0 ? position - 1 : position;
        if (position < 0) {
            for (int at = offset; at >= 0; at = after(text, at, end, mark, markAt, markLength)) {
                skipped++;
            }
        }
        int from = skipped < 0 ? -1 : offset;
        for (; skipped > 0 && from >= 0; skipped--) {
            from = after(text, from, end, mark, markAt, markLength);
        }
        if (from < 0) {
            out.setBytes(text, offset, 0);
            return;
        }
        int next = after(text, from, end, mark, markAt, markLength);
        out.setBytes(text, from, (next < 0 ? end : next - markLength) - from);
    }

    /** The offset after the next delimiter, or -1. */
    private static int after(byte[] text, int from, int end, byte[] mark, int markAt, int markLength) {
        int found = markLength == 0 ? -1 : ByteSearch.find(text, from, end, mark, markAt, markLength);
        return found < 0 ? -1 : found + markLength;
    }

    @SqlFunction(
            names = "substring_index",
            takes = "string, string, int",
            returns = "string",
            description = "What comes before so many delimiters, or, for a negative count, after so many from the end.",
            example = "substring_index('a.b.c', '.', 2) => a.b")
    @Scalar
    public static void substringIndex(
            byte[] text, int offset, int length, byte[] mark, int markAt, int markLength, int count, Value out) {
        if (count == 0 || markLength == 0) {
            out.setBytes(text, offset, 0);
            return;
        }
        int end = offset + length;
        int found = count > 0
                ? ByteSearch.findNth(text, offset, end, mark, markAt, markLength, count)
                : ByteSearch.findNthBack(text, offset, end - markLength, mark, markAt, markLength, -(long) count);
        if (found < 0) {
            out.setBytes(text, offset, length);
        } else if (count > 0) {
            out.setBytes(text, offset, found - offset);
        } else {
            out.setBytes(text, found + markLength, end - found - markLength);
        }
    }

    @SqlFunction(
            names = "find_in_set",
            takes = "string, string",
            returns = "int",
            bounds = {0, Integer.MAX_VALUE},
            description = "The position, from 1, of the first argument in a list with commas between; or 0.",
            example = "find_in_set('b', 'ab,b,c') => 2")
    @Scalar
    public static int findInSet(byte[] item, int itemAt, int itemLength, byte[] list, int offset, int length) {
        int end = offset + length;
        int position = 1;
        int from = offset;
        for (int at = offset; at <= end; at++) {
            if (at == end || list[at] == ',') {
                if (at - from == itemLength && ByteSearch.matchesAt(list, from, item, itemAt, itemLength)) {
                    return position;
                }
                from = at + 1;
                position++;
            }
        }
        return 0;
    }

    @SqlFunction(
            names = "elt",
            takes = "int, string|binary, string|binary...",
            returns = "string or binary",
            description = "The argument at a position, from 1, among those after the first. Any other is an error.",
            example = "elt(2, 'a', 'b') => b")
    public static Expression elt(Arguments call) {
        DataType type = AtomicType.BINARY;
        for (int i = 1; i < call.size(); i++) {
            type = call.type(i) == AtomicType.BINARY ? type : AtomicType.STRING;
        }
        Expression position = call.get(0);
        List<Expression> arguments = new ArrayList<>(List.of(position));
        for (int i = 1; i < call.size(); i++) {
            Expression choice = call.cast(i, type);
            // An argument that is not chosen must not raise its error.
            arguments.add(
                    choice.canFail() && position.deterministic()
                            ? CaseWhen.of(Comparison.equal(position, Literal.of(i)), choice, Literal.nullOf(type))
                            : choice);
        }
        return call.call(
                type, Implementation.of(Delimited.class, call.failsOnError() ? "choose" : "chooseOrNull"), arguments);
    }

    @Scalar(returnsNull = true)
    public static void chooseOrNull(int position, Value[] choices, Value out) {
        if (position < 1 || position > choices.length) {
            out.setNull();
        } else {
            choose(position, choices, out);
        }
    }

    @Scalar(canFail = true, returnsNull = true)
    public static void choose(int position, Value[] choices, Value out) {
        if (position < 1 || position > choices.length) {
            throw new SinterException(
                            "22003", "The position " + position + " is outside elt's " + choices.length + " choices")
                    .named("INVALID_ARRAY_INDEX");
        }
        Value chosen = choices[position - 1];
        if (chosen.isNull) {
            out.setNull();
        } else {
            out.setBytes(chosen.bytes, chosen.offset, chosen.length);
        }
    }
}
