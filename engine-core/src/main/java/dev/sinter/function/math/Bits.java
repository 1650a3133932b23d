package dev.sinter.function.math;

import dev.sinter.SinterException;
import dev.sinter.expression.Domain;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.function.Arguments;
import dev.sinter.function.SqlFunction;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.Scalar;
import java.util.List;

/** Shifts, and functions that read the bits of an integer. A distance counts modulo the width, 32 or 64. */
public final class Bits {
    public static final String NAMES = "shiftleft shiftright shiftrightunsigned bit_count bit_get getbit";

    private Bits() {}

    @SqlFunction(
            names = "shiftleft",
            takes = "int|bigint, int",
            returns = "same",
            description = "The bits moved left, also written <<.",
            example = "shiftleft(3, 2) => 12")
    public static Expression left(Arguments call) {
        return shift(call, "left");
    }

    @Scalar
    public static int leftInt(int value, int distance) {
        return value << distance;
    }

    @Scalar
    public static long leftLong(long value, int distance) {
        return value << distance;
    }

    @SqlFunction(
            names = "shiftright",
            takes = "int|bigint, int",
            returns = "same",
            description = "The bits moved right, keeping the sign. Also written >>.",
            example = "shiftright(-8, 1) => -4")
    public static Expression right(Arguments call) {
        return shift(call, "right");
    }

    @Scalar
    public static int rightInt(int value, int distance) {
        return value >> distance;
    }

    @Scalar
    public static long rightLong(long value, int distance) {
        return value >> distance;
    }

    @SqlFunction(
            names = "shiftrightunsigned",
            takes = "int|bigint, int",
            returns = "same",
            description = "The bits moved right, with zeros coming in. Also written >>>.",
            example = "shiftrightunsigned(-1, 28) => 15")
    public static Expression unsigned(Arguments call) {
        return shift(call, "unsigned");
    }

    @Scalar
    public static int unsignedInt(int value, int distance) {
        return value >>> distance;
    }

    @Scalar
    public static long unsignedLong(long value, int distance) {
        return value >>> distance;
    }

    private static Expression shift(Arguments call, String direction) {
        DataType type = call.type(0);
        return call.call(type, Implementation.of(Bits.class, direction + (type == AtomicType.LONG ? "Long" : "Int")));
    }

    @SqlFunction(
            names = "bit_count",
            takes = "integral|boolean",
            returns = "int",
            description = "The number of bits that are set in an integer, taken as a bigint, or in a boolean.",
            example = "bit_count(11) => 3")
    public static Expression bitCount(Arguments call) {
        return call.call(
                AtomicType.INT, Implementation.of(Bits.class, "count"), List.of(call.cast(0, AtomicType.LONG)));
    }

    @Scalar
    public static int count(long value) {
        return Long.bitCount(value);
    }

    @SqlFunction(
            names = "bit_get getbit",
            takes = "integral, int",
            returns = "tinyint",
            description = "The bit at a position, where 0 is the lowest.",
            example = "bit_get(4, 2) => 1")
    public static Expression bitGet(Arguments call) {
        int width = Long.bitCount(Domain.of(call.type(0)).max()) + 1;
        return call.call(AtomicType.BYTE, Implementation.of(Bits.class, "bitAt", width));
    }

    @Scalar(canFail = true)
    public static int bitAt(long value, int position, int width) {
        if (position < 0 || position >= width) {
            throw new SinterException("22023", "There is no bit " + position + " in an integer of " + width + " bits")
                    .named("INVALID_PARAMETER_VALUE.BIT_POSITION_RANGE");
        }
        return (int) (value >>> position) & 1;
    }
}
