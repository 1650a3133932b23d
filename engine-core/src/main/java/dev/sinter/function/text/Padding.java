package dev.sinter.function.text;

import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.Literal;
import dev.sinter.function.Arguments;
import dev.sinter.function.SqlFunction;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.util.Arrays;
import java.util.List;

/** Fills a value up to a length, or writes over a part of it. */
public final class Padding {
    public static final String NAMES = "lpad rpad space overlay";

    private Padding() {}

    @SqlFunction(
            names = "lpad",
            takes = "string|binary, int, string|binary?",
            returns = "string or binary",
            description = "The value cut to a length, or filled up to it on the left with the third argument,"
                    + " which is a space or a zero byte by default.",
            example = "lpad('7', 3, '0') => 007")
    public static Expression leftPad(Arguments call) {
        return pad(call, true);
    }

    @SqlFunction(
            names = "rpad",
            takes = "string|binary, int, string|binary?",
            returns = "string or binary",
            description = "The value cut to a length, or filled up to it on the right with the third argument,"
                    + " which is a space or a zero byte by default.",
            example = "rpad('a', 4, 'xy') => axyx")
    public static Expression rightPad(Arguments call) {
        return pad(call, false);
    }

    private static Expression pad(Arguments call, boolean left) {
        boolean binary = call.type(0) == AtomicType.BINARY && (call.size() == 2 || call.type(2) == AtomicType.BINARY);
        DataType type = binary ? AtomicType.BINARY : AtomicType.STRING;
        Expression filler =
                call.size() > 2 ? call.cast(2, type) : new Literal(new Value().setString(binary ? "\0" : " "), type);
        boolean small = call.get(1) instanceof Literal wanted && wanted.value().low <= Short.MAX_VALUE;
        return call.call(
                type,
                Implementation.of(Padding.class, "padded", left, binary).safeIf(small),
                List.of(call.cast(0, type), call.get(1), filler));
    }

    @Scalar(canFail = true)
    public static void padded(
            byte[] text,
            int offset,
            int length,
            int wanted,
            byte[] filler,
            int fillerAt,
            int fillerLength,
            boolean left,
            boolean binary,
            Value out) {
        int missing = Math.max(0, wanted) - count(text, offset, length, binary);
        int period = count(filler, fillerAt, fillerLength, binary);
        if (missing <= 0 || period == 0) {
            part(text, offset, length, 1, wanted, binary, out);
            return;
        }
        part(filler, fillerAt, fillerLength, 1, missing % period, binary, out);
        long fill = (long) (missing / period) * fillerLength + out.length;
        byte[] target = ResultBytes.reserve(out, fill + length);
        int start = left ? 0 : length;
        if (fillerLength == 1) {
            Arrays.fill(target, start, start + (int) fill, filler[fillerAt]);
        } else {
            for (long done = 0; done < fill; done += fillerLength) {
                System.arraycopy(
                        filler, fillerAt, target, start + (int) done, (int) Math.min(fillerLength, fill - done));
            }
        }
        System.arraycopy(text, offset, target, left ? (int) fill : 0, length);
        out.setBytes(target, 0, (int) fill + length);
    }

    @SqlFunction(
            names = "space",
            takes = "int",
            returns = "string",
            description = "So many spaces.",
            example = "length(space(3)) => 3")
    @Scalar(canFail = true)
    public static void space(int count, Value out) {
        int size = Math.max(0, count);
        Arrays.fill(ResultBytes.reserve(out, size), 0, size, (byte) ' ');
        ResultBytes.finish(out, size);
    }

    @SqlFunction(
            names = "overlay",
            takes = "string|binary, string|binary, int, int = -1",
            returns = "string or binary",
            description = "The first argument with the second in place of so many characters from a position on;"
                    + " by default, as many as the second has.",
            example = "overlay('sinter', 'w', 1) => winter")
    public static Expression overlay(Arguments call) {
        if (call.type(0) != call.type(1)) {
            throw call.mismatch("the first two arguments must both be strings, or both be binary");
        }
        return call.call(call.type(0), Implementation.of(Padding.class, "overlaid", call.type(0) == AtomicType.BINARY));
    }

    @Scalar
    public static void overlaid(
            byte[] text,
            int offset,
            int length,
            byte[] with,
            int withAt,
            int withLength,
            int position,
            int count,
            boolean binary,
            Value out) {
        part(text, offset, length, 1, position - 1, binary, out);
        int size = ResultBytes.append(out, 0, text, out.offset, out.length);
        size = ResultBytes.append(out, size, with, withAt, withLength);
        int replaced = count >= 0 ? count : count(with, withAt, withLength, binary);
        int resume = (int) Math.min(Integer.MAX_VALUE, (long) position + replaced);
        part(text, offset, length, resume, Integer.MAX_VALUE, binary, out);
        ResultBytes.finish(out, ResultBytes.append(out, size, text, out.offset, out.length));
    }

    private static int count(byte[] text, int offset, int length, boolean binary) {
        return binary ? length : Utf8.count(text, offset, offset + length);
    }

    private static void part(byte[] text, int offset, int length, int position, int count, boolean binary, Value out) {
        if (binary) {
            Substrings.binarySubstring(text, offset, length, position, count, out);
        } else {
            Substrings.substring(text, offset, length, position, count, out);
        }
    }
}
