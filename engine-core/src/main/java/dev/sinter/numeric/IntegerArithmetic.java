package dev.sinter.numeric;

import dev.sinter.SinterException;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.Primitive;
import dev.sinter.vector.Scalar;

/** The operators on integers, and on the unscaled values of decimals whose result fits a {@code long}. */
public final class IntegerArithmetic {
    private IntegerArithmetic() {}

    @Scalar(canFail = true)
    public static int addSmall(int left, int right, int max) {
        return checked(left + right, max, left, "+", right);
    }

    @Scalar(canFail = true)
    public static int subtractSmall(int left, int right, int max) {
        return checked(left - right, max, left, "-", right);
    }

    @Scalar(canFail = true)
    public static int multiplySmall(int left, int right, int max) {
        return checked(left * right, max, left, "*", right);
    }

    private static int checked(int result, int max, int left, String operator, int right) {
        if (result > max || result < ~max) {
            throw smallOverflow(left, operator, right, max);
        }
        return result;
    }

    private static SinterException smallOverflow(int left, String operator, int right, int max) {
        return NumericErrors.overflow(
                left, operator, right, max == Byte.MAX_VALUE ? AtomicType.BYTE : AtomicType.SHORT);
    }

    @Scalar(canFail = true, primitive = Primitive.ADD)
    public static int addInt(int left, int right) {
        try {
            return Math.addExact(left, right);
        } catch (ArithmeticException e) {
            throw NumericErrors.overflow(left, "+", right, AtomicType.INT);
        }
    }

    @Scalar(canFail = true, primitive = Primitive.SUBTRACT)
    public static int subtractInt(int left, int right) {
        try {
            return Math.subtractExact(left, right);
        } catch (ArithmeticException e) {
            throw NumericErrors.overflow(left, "-", right, AtomicType.INT);
        }
    }

    @Scalar(canFail = true, primitive = Primitive.MULTIPLY)
    public static int multiplyInt(int left, int right) {
        try {
            return Math.multiplyExact(left, right);
        } catch (ArithmeticException e) {
            throw NumericErrors.overflow(left, "*", right, AtomicType.INT);
        }
    }

    @Scalar(canFail = true, inlinesLiteral = true)
    public static int remainderInt(int left, int right) {
        if (right == 0) {
            throw NumericErrors.remainderByZero();
        }
        return left % right;
    }

    @Scalar(canFail = true, primitive = Primitive.ADD)
    public static long addLong(long left, long right) {
        try {
            return Math.addExact(left, right);
        } catch (ArithmeticException e) {
            throw NumericErrors.overflow(left, "+", right, AtomicType.LONG);
        }
    }

    @Scalar(canFail = true, primitive = Primitive.SUBTRACT)
    public static long subtractLong(long left, long right) {
        try {
            return Math.subtractExact(left, right);
        } catch (ArithmeticException e) {
            throw NumericErrors.overflow(left, "-", right, AtomicType.LONG);
        }
    }

    @Scalar(canFail = true, primitive = Primitive.MULTIPLY)
    public static long multiplyLong(long left, long right) {
        try {
            return Math.multiplyExact(left, right);
        } catch (ArithmeticException e) {
            throw NumericErrors.overflow(left, "*", right, AtomicType.LONG);
        }
    }

    @Scalar(canFail = true, inlinesLiteral = true)
    public static long quotientLong(long left, long right) {
        if (right == 0 || (right == -1 && left == Long.MIN_VALUE)) {
            throw quotientFailure(left, right);
        }
        return left / right;
    }

    private static SinterException quotientFailure(long left, long right) {
        return right == 0
                ? NumericErrors.divisionByZero()
                : NumericErrors.overflow(left, "div", right, AtomicType.LONG);
    }

    @Scalar(canFail = true, inlinesLiteral = true)
    public static long remainderLong(long left, long right) {
        if (right == 0) {
            throw NumericErrors.remainderByZero();
        }
        return left % right;
    }

    @Scalar(canFail = true)
    public static int negateInt(int value, int min, DataType type) {
        if (value == min) {
            throw NumericErrors.overflow("-", value, type);
        }
        return -value;
    }

    @Scalar(canFail = true)
    public static long negateLong(long value) {
        if (value == Long.MIN_VALUE) {
            throw NumericErrors.overflow("-", value, AtomicType.LONG);
        }
        return -value;
    }

    @Scalar(primitive = Primitive.ADD)
    public static long addUnscaled(long left, long right) {
        return left + right;
    }

    @Scalar(primitive = Primitive.SUBTRACT)
    public static long subtractUnscaled(long left, long right) {
        return left - right;
    }

    /** A sum of decimals of different scales; a difference if the right factor is negative. */
    @Scalar
    public static long addScaled(long left, long right, long leftFactor, long rightFactor) {
        return left * leftFactor + right * rightFactor;
    }

    @Scalar(primitive = Primitive.MULTIPLY)
    public static long multiplyUnscaled(long left, long right) {
        return left * right;
    }

    @Scalar(canFail = true, inlinesLiteral = true)
    public static long divideScaled(long left, long right, long leftFactor) {
        if (right == 0) {
            throw NumericErrors.divisionByZero();
        }
        return Decimals.divideRounding(left * leftFactor, right);
    }
}
