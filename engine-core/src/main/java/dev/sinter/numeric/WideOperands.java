package dev.sinter.numeric;

import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;

/** {@link WideArithmetic} for each pair of layouts in which an operand is one {@code long}. */
public final class WideOperands {
    private WideOperands() {}

    @Scalar(canFail = true)
    public static void addLongLong(long left, long right, Scaling scaling, Value out) {
        WideArithmetic.add(left >> 63, left, right >> 63, right, scaling, out);
    }

    @Scalar(canFail = true)
    public static void addLongWide(long left, long rightHigh, long rightLow, Scaling scaling, Value out) {
        WideArithmetic.add(left >> 63, left, rightHigh, rightLow, scaling, out);
    }

    @Scalar(canFail = true)
    public static void addWideLong(long leftHigh, long leftLow, long right, Scaling scaling, Value out) {
        WideArithmetic.add(leftHigh, leftLow, right >> 63, right, scaling, out);
    }

    @Scalar(canFail = true)
    public static void subtractLongLong(long left, long right, Scaling scaling, Value out) {
        WideArithmetic.subtract(left >> 63, left, right >> 63, right, scaling, out);
    }

    @Scalar(canFail = true)
    public static void subtractLongWide(long left, long rightHigh, long rightLow, Scaling scaling, Value out) {
        WideArithmetic.subtract(left >> 63, left, rightHigh, rightLow, scaling, out);
    }

    @Scalar(canFail = true)
    public static void subtractWideLong(long leftHigh, long leftLow, long right, Scaling scaling, Value out) {
        WideArithmetic.subtract(leftHigh, leftLow, right >> 63, right, scaling, out);
    }

    @Scalar(canFail = true)
    public static void multiplyLongLong(long left, long right, Scaling scaling, Value out) {
        WideArithmetic.multiply(left >> 63, left, right >> 63, right, scaling, out);
    }

    @Scalar(canFail = true)
    public static void multiplyLongWide(long left, long rightHigh, long rightLow, Scaling scaling, Value out) {
        WideArithmetic.multiply(left >> 63, left, rightHigh, rightLow, scaling, out);
    }

    @Scalar(canFail = true)
    public static void multiplyWideLong(long leftHigh, long leftLow, long right, Scaling scaling, Value out) {
        WideArithmetic.multiply(leftHigh, leftLow, right >> 63, right, scaling, out);
    }

    @Scalar(canFail = true)
    public static void divideLongLong(long left, long right, Scaling scaling, Value out) {
        WideArithmetic.divide(left >> 63, left, right >> 63, right, scaling, out);
    }

    @Scalar(canFail = true)
    public static void divideLongWide(long left, long rightHigh, long rightLow, Scaling scaling, Value out) {
        WideArithmetic.divide(left >> 63, left, rightHigh, rightLow, scaling, out);
    }

    @Scalar(canFail = true)
    public static void divideWideLong(long leftHigh, long leftLow, long right, Scaling scaling, Value out) {
        WideArithmetic.divide(leftHigh, leftLow, right >> 63, right, scaling, out);
    }

    @Scalar(canFail = true)
    public static void quotientLongLong(long left, long right, Scaling scaling, Value out) {
        WideArithmetic.quotient(left >> 63, left, right >> 63, right, scaling, out);
    }

    @Scalar(canFail = true)
    public static void quotientLongWide(long left, long rightHigh, long rightLow, Scaling scaling, Value out) {
        WideArithmetic.quotient(left >> 63, left, rightHigh, rightLow, scaling, out);
    }

    @Scalar(canFail = true)
    public static void quotientWideLong(long leftHigh, long leftLow, long right, Scaling scaling, Value out) {
        WideArithmetic.quotient(leftHigh, leftLow, right >> 63, right, scaling, out);
    }

    @Scalar(canFail = true)
    public static void remainderLongLong(long left, long right, Scaling scaling, Value out) {
        WideArithmetic.remainder(left >> 63, left, right >> 63, right, scaling, out);
    }

    @Scalar(canFail = true)
    public static void remainderLongWide(long left, long rightHigh, long rightLow, Scaling scaling, Value out) {
        WideArithmetic.remainder(left >> 63, left, rightHigh, rightLow, scaling, out);
    }

    @Scalar(canFail = true)
    public static void remainderWideLong(long leftHigh, long leftLow, long right, Scaling scaling, Value out) {
        WideArithmetic.remainder(leftHigh, leftLow, right >> 63, right, scaling, out);
    }
}
