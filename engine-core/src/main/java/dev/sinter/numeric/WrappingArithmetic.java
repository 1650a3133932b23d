package dev.sinter.numeric;

import dev.sinter.SinterException;
import dev.sinter.types.DataType;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.math.RoundingMode;

/**
 * The operators for when ANSI mode is off: an integer that overflows wraps around, and a zero divisor gives NULL.
 * {@code spare} is the number of a long's bits that the result's type lacks.
 */
public final class WrappingArithmetic {
    private WrappingArithmetic() {}

    public static int spareBits(DataType integer) {
        return switch (integer.kind()) {
            case BYTE -> Long.SIZE - Byte.SIZE;
            case SHORT -> Long.SIZE - Short.SIZE;
            case INT -> Long.SIZE - Integer.SIZE;
            default -> 0;
        };
    }

    public static long wrap(long value, int spare) {
        return value << spare >> spare;
    }

    @Scalar
    public static int add(int left, int right, int spare) {
        return (int) wrap((long) left + right, spare);
    }

    @Scalar
    public static int subtract(int left, int right, int spare) {
        return (int) wrap((long) left - right, spare);
    }

    @Scalar
    public static int multiply(int left, int right, int spare) {
        return (int) wrap((long) left * right, spare);
    }

    @Scalar
    public static void negate(long value, int spare, Value out) {
        out.low = wrap(-value, spare);
    }

    @Scalar
    public static void abs(long value, int spare, Value out) {
        out.low = wrap(value < 0 ? -value : value, spare);
    }

    @Scalar(returnsNull = true)
    public static long quotientLong(long left, long right, Value out) {
        out.isNull = right == 0;
        return right == 0 ? 0 : left / right;
    }

    @Scalar(returnsNull = true)
    public static int remainderInt(int left, int right, Value out) {
        out.isNull = right == 0;
        return right == 0 ? 0 : left % right;
    }

    @Scalar(returnsNull = true)
    public static long remainderLong(long left, long right, Value out) {
        out.isNull = right == 0;
        return right == 0 ? 0 : left % right;
    }

    @Scalar(returnsNull = true)
    public static float remainderFloat(float left, float right, Value out) {
        out.isNull = right == 0;
        return left % right;
    }

    @Scalar(returnsNull = true)
    public static double remainderDouble(double left, double right, Value out) {
        out.isNull = right == 0;
        return left % right;
    }

    @Scalar(returnsNull = true)
    public static double divideDouble(double left, double right, Value out) {
        out.isNull = right == 0;
        return left / right;
    }

    /** The operator {@code div} on wide decimals. */
    @Scalar(returnsNull = true)
    public static void quotientWide(
            long leftHigh, long leftLow, long rightHigh, long rightLow, Scaling scaling, Value out) {
        if ((rightHigh | rightLow) == 0) {
            out.setNull();
            return;
        }
        try {
            WideArithmetic.quotient(leftHigh, leftLow, rightHigh, rightLow, scaling, out);
        } catch (SinterException overflow) {
            out.low = Decimals.toBigDecimal(leftHigh, leftLow, -scaling.left())
                    .divide(Decimals.toBigDecimal(rightHigh, rightLow, -scaling.right()), 0, RoundingMode.DOWN)
                    .longValue();
        }
    }
}
