package dev.sinter.function.math;

import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.function.Arguments;
import dev.sinter.function.SqlFunction;
import dev.sinter.numeric.NumericErrors;
import dev.sinter.types.AtomicType;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;

/** Integers as digits in other bases. */
public final class NumberBases {
    public static final String NAMES = "bin conv";

    private NumberBases() {}

    @SqlFunction(
            names = "bin",
            takes = "bigint",
            returns = "string",
            description = "The binary digits of a bigint, in two's complement.",
            example = "bin(10) => 1010")
    @Scalar
    public static void bin(long value, Value out) {
        write(value, 2, false, out);
    }

    @SqlFunction(
            names = "conv",
            takes = "string, int, int",
            returns = "string",
            description =
                    "Digits in one base from 2 to 36 as digits in another, read as 64 unsigned bits. A negative target base gives a signed result.",
            example = "conv('ff', 16, 2) => 11111111")
    public static Expression conv(Arguments call) {
        Implementation method = Implementation.of(NumberBases.class, "convert", call.failsOnError());
        return call.call(AtomicType.STRING, method.safeIf(!call.failsOnError()));
    }

    @Scalar(canFail = true, returnsNull = true)
    public static void convert(byte[] bytes, int offset, int length, int from, int to, boolean strict, Value out) {
        int at = offset;
        int end = offset + length;
        while (at < end && bytes[at] == ' ') {
            at++;
        }
        if (at == end || !isBase(from) || !isBase(Math.abs(to))) {
            out.setNull();
            return;
        }
        boolean negative = bytes[at] == '-';
        long value = read(bytes, negative ? at + 1 : at, end, from, strict);
        if (to > 0) {
            write(!negative ? value : value < 0 ? -1 : -value, to, false, out);
        } else {
            write(Math.abs(value), -to, negative || value < 0, out);
        }
    }

    private static boolean isBase(int base) {
        return base >= Character.MIN_RADIX && base <= Character.MAX_RADIX;
    }

    /** Stops at the first character that is no digit. Unless strict, too large a number is the greatest. */
    private static long read(byte[] bytes, int start, int end, int base, boolean strict) {
        long value = 0;
        for (int at = start; at < end; at++) {
            int digit = Character.digit(bytes[at], base);
            if (digit < 0) {
                break;
            }
            if (value >>> 56 != 0 && Long.compareUnsigned(value, Long.divideUnsigned(-1L - digit, base)) > 0) {
                if (!strict) {
                    return -1;
                }
                throw NumericErrors.overflow("the number in conv", AtomicType.LONG);
            }
            value = value * base + digit;
        }
        return value;
    }

    private static void write(long unsigned, int base, boolean minus, Value out) {
        int end = Long.SIZE + 1;
        byte[] text = out.buffer(end);
        int at = end;
        long rest = unsigned;
        do {
            long quotient = Long.divideUnsigned(rest, base);
            int digit = (int) (rest - quotient * base);
            text[--at] = (byte) (digit < 10 ? '0' + digit : 'A' + digit - 10);
            rest = quotient;
        } while (rest != 0);
        if (minus) {
            text[--at] = '-';
        }
        out.setBytes(text, at, end - at);
    }
}
