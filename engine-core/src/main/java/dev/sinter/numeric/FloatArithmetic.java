package dev.sinter.numeric;

import dev.sinter.vector.Primitive;
import dev.sinter.vector.Scalar;

/** The operators on floats and doubles. Overflow gives infinity, but a zero divisor is an error. */
public final class FloatArithmetic {
    private FloatArithmetic() {}

    @Scalar
    public static float addFloat(float left, float right) {
        return left + right;
    }

    @Scalar
    public static float subtractFloat(float left, float right) {
        return left - right;
    }

    @Scalar
    public static float multiplyFloat(float left, float right) {
        return left * right;
    }

    @Scalar(canFail = true)
    public static float remainderFloat(float left, float right) {
        if (right == 0) {
            throw NumericErrors.remainderByZero();
        }
        return left % right;
    }

    @Scalar
    public static float negateFloat(float value) {
        return -value;
    }

    @Scalar(primitive = Primitive.ADD_DOUBLES)
    public static double addDouble(double left, double right) {
        return left + right;
    }

    @Scalar(primitive = Primitive.SUBTRACT_DOUBLES)
    public static double subtractDouble(double left, double right) {
        return left - right;
    }

    @Scalar(primitive = Primitive.MULTIPLY_DOUBLES)
    public static double multiplyDouble(double left, double right) {
        return left * right;
    }

    @Scalar(canFail = true)
    public static double divideDouble(double left, double right) {
        if (right == 0) {
            throw NumericErrors.divisionByZero();
        }
        return left / right;
    }

    @Scalar(canFail = true)
    public static double remainderDouble(double left, double right) {
        if (right == 0) {
            throw NumericErrors.remainderByZero();
        }
        return left % right;
    }

    @Scalar
    public static double negateDouble(double value) {
        return -value;
    }
}
