package dev.sinter.function.math;

import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.operation.Bounds;
import dev.sinter.expression.operation.Operation;
import dev.sinter.expression.operation.Operation.Notation;
import dev.sinter.function.Arguments;
import dev.sinter.function.SqlFunction;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.Scalar;

/** The operators on the bits of integers. */
public final class Bitwise {
    public static final String NAMES = "& | ^ ~";

    private Bitwise() {}

    @SqlFunction(
            names = "&",
            takes = "T, T",
            returns = "integral",
            description = "The bits that are set in both of two integers.",
            example = "6 & 5 => 4")
    public static Expression and(Arguments call) {
        return binary(call, "and", Bounds.Derived.MASK);
    }

    @SqlFunction(
            names = "|",
            takes = "T, T",
            returns = "integral",
            description = "The bits that are set in either of two integers.",
            example = "6 | 5 => 7")
    public static Expression or(Arguments call) {
        return binary(call, "or", Bounds.Derived.NONE);
    }

    @SqlFunction(
            names = "^",
            takes = "T, T",
            returns = "integral",
            description = "The bits that are set in exactly one of two integers.",
            example = "6 ^ 5 => 3")
    public static Expression xor(Arguments call) {
        return binary(call, "xor", Bounds.Derived.NONE);
    }

    @SqlFunction(
            names = "~",
            takes = "integral",
            returns = "same",
            description = "An integer with every bit inverted.",
            example = "~5 => -6")
    public static Expression not(Arguments call) {
        return call.call(call.type(0), method("not", call.type(0)));
    }

    private static Expression binary(Arguments call, String name, Bounds bounds) {
        DataType type = call.type(0) == AtomicType.NULL ? AtomicType.INT : call.type(0);
        if (!type.isIntegral()) {
            throw call.mismatch("the operands must be integers");
        }
        return new Operation(call.name(), Notation.INFIX, method(name, type), bounds)
                .call(type, call.cast(0, type), call.cast(1, type));
    }

    private static Implementation method(String name, DataType type) {
        return Implementation.of(Bitwise.class, name + (type == AtomicType.LONG ? "Long" : "Int"));
    }

    @Scalar
    public static int andInt(int left, int right) {
        return left & right;
    }

    @Scalar
    public static int orInt(int left, int right) {
        return left | right;
    }

    @Scalar
    public static int xorInt(int left, int right) {
        return left ^ right;
    }

    @Scalar
    public static int notInt(int value) {
        return ~value;
    }

    @Scalar
    public static long andLong(long left, long right) {
        return left & right;
    }

    @Scalar
    public static long orLong(long left, long right) {
        return left | right;
    }

    @Scalar
    public static long xorLong(long left, long right) {
        return left ^ right;
    }

    @Scalar
    public static long notLong(long value) {
        return ~value;
    }
}
