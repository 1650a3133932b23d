package dev.sinter.numeric;

import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;

/** The operators on intervals of both kinds. {@code max} is the greatest number of months or of microseconds. */
public final class IntervalArithmetic {
    private IntervalArithmetic() {}

    @Scalar(canFail = true)
    public static void add(long left, long right, long max, Value out) {
        store(Decimals.sumHigh(left >> 63, left, right >> 63, right), left + right, max, out);
    }

    @Scalar(canFail = true)
    public static void subtract(long left, long right, long max, Value out) {
        store(
                Decimals.sumHigh(left >> 63, left, Decimals.negatedHigh(right >> 63, right), -right),
                left - right,
                max,
                out);
    }

    @Scalar(canFail = true)
    public static void negate(long interval, long max, Value out) {
        subtract(0, interval, max, out);
    }

    @Scalar(canFail = true)
    public static void abs(long interval, long max, Value out) {
        multiplyByLong(interval, Long.signum(interval), max, out);
    }

    @Scalar(canFail = true)
    public static void multiplyByLong(long interval, long factor, long max, Value out) {
        store(Math.multiplyHigh(interval, factor), interval * factor, max, out);
    }

    @Scalar(canFail = true)
    public static void multiplyByDouble(long interval, double factor, long max, Value out) {
        round((double) interval * factor, max, out);
    }

    @Scalar(canFail = true)
    public static void multiplyByDecimal(long interval, long high, long low, Scaling scaling, long max, Value out) {
        WideArithmetic.multiply(interval >> 63, interval, high, low, scaling, out);
        store(out.high, out.low, max, out);
    }

    @Scalar(canFail = true)
    public static void divideByLong(long interval, long divisor, long max, Value out) {
        if (divisor == 0) {
            throw NumericErrors.intervalDivisionByZero();
        }
        if (divisor == -1) {
            negate(interval, max, out);
        } else {
            out.low = Decimals.divideRounding(interval, divisor);
        }
    }

    @Scalar(canFail = true)
    public static void divideByDouble(long interval, double divisor, long max, Value out) {
        round(FloatArithmetic.divideDouble((double) interval, divisor), max, out);
    }

    @Scalar(canFail = true)
    public static void divideByDecimal(long interval, long high, long low, Scaling scaling, long max, Value out) {
        WideArithmetic.divide(interval >> 63, interval, high, low, scaling, out);
        store(out.high, out.low, max, out);
    }

    private static void round(double exact, long max, Value out) {
        if (Double.isNaN(exact) || exact < -0x1p63 || exact >= 0x1p63) {
            throw NumericErrors.intervalOverflow();
        }
        long whole = (long) exact;
        long rounded = Math.abs(exact - (double) whole) >= 0.5 ? whole + (exact < 0 ? -1 : 1) : whole;
        store(rounded >> 63, rounded, max, out);
    }

    private static void store(long high, long low, long max, Value out) {
        if (!Decimals.isLong(high, low) || low > max || low < ~max) {
            throw NumericErrors.intervalOverflow();
        }
        out.low = low;
    }
}
