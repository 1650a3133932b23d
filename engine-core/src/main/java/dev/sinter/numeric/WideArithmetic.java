package dev.sinter.numeric;

import dev.sinter.SinterException;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DecimalType;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.math.BigDecimal;
import java.math.RoundingMode;

/**
 * The operators on 128-bit unscaled values. The exact result is rounded HALF_UP, once, and both halves of the holder are
 * set. Only a divisor that does not fit a {@code long} makes them allocate.
 */
public final class WideArithmetic {
    private static final int LONG_DIGITS = DecimalType.MAX_LONG_PRECISION;

    private WideArithmetic() {}

    @Scalar(canFail = true)
    public static void add(long leftHigh, long leftLow, long rightHigh, long rightLow, Scaling scaling, Value out) {
        if ((scaling.left() | scaling.right() | scaling.drop()) == 0) {
            // A sum that wraps around is still out of range: 2 * 10^38 - 2^128 is below -10^38.
            store(Decimals.sumHigh(leftHigh, leftLow, rightHigh, rightLow), leftLow + rightLow, scaling, out);
        } else if (scaling.right() == 0) {
            addRaised(leftHigh, leftLow, scaling.left(), rightHigh, rightLow, scaling, out);
        } else {
            addRaised(rightHigh, rightLow, scaling.right(), leftHigh, leftLow, scaling, out);
        }
    }

    private static void addRaised(
            long high, long low, int digits, long otherHigh, long otherLow, Scaling scaling, Value out) {
        if (Decimals.isLong(high, low) && digits <= LONG_DIGITS && scaling.drop() == 0) {
            long factor = Decimals.power(digits);
            long raised = low * factor;
            long sumHigh = Decimals.sumHigh(Math.multiplyHigh(low, factor), raised, otherHigh, otherLow);
            store(sumHigh, raised + otherLow, scaling, out);
        } else {
            store(Intermediate.of(high, low, out).raise(digits).add(otherHigh, otherLow), scaling, out);
        }
    }

    @Scalar(canFail = true)
    public static void subtract(
            long leftHigh, long leftLow, long rightHigh, long rightLow, Scaling scaling, Value out) {
        add(leftHigh, leftLow, Decimals.negatedHigh(rightHigh, rightLow), -rightLow, scaling, out);
    }

    @Scalar(canFail = true)
    public static void multiply(
            long leftHigh, long leftLow, long rightHigh, long rightLow, Scaling scaling, Value out) {
        if (Decimals.isLong(leftHigh, leftLow) && Decimals.isLong(rightHigh, rightLow)) {
            long high = Math.multiplyHigh(leftLow, rightLow);
            long low = leftLow * rightLow;
            if (scaling.drop() == 0) {
                store(high, low, scaling, out);
            } else if (!Decimals.rescale(
                    high,
                    low,
                    scaling.drop(),
                    RoundingMode.HALF_UP,
                    0,
                    scaling.result().precision(),
                    out)) {
                throw overflow(scaling);
            }
        } else {
            store(Intermediate.of(leftHigh, leftLow, out).multiply(rightHigh, rightLow), scaling, out);
        }
    }

    @Scalar(canFail = true)
    public static void divide(long leftHigh, long leftLow, long rightHigh, long rightLow, Scaling scaling, Value out) {
        requireDivisor(rightHigh, rightLow);
        if (!Decimals.isLong(rightHigh, rightLow)) {
            BigDecimal divisor = Decimals.toBigDecimal(rightHigh, rightLow, 0);
            store(raised(leftHigh, leftLow, scaling.left()).divide(divisor, 0, RoundingMode.HALF_UP), scaling, out);
        } else if (staysLong(leftHigh, leftLow, scaling.left())) {
            long quotient = Decimals.divideRounding(leftLow * Decimals.power(scaling.left()), rightLow);
            store(quotient >> 63, quotient, scaling, out);
        } else {
            store(Intermediate.of(leftHigh, leftLow, out).raise(scaling.left()).divide(rightLow, true), scaling, out);
        }
    }

    /** The operator {@code div}, whose result is a bigint. */
    @Scalar(canFail = true)
    public static void quotient(
            long leftHigh, long leftLow, long rightHigh, long rightLow, Scaling scaling, Value out) {
        requireDivisor(rightHigh, rightLow);
        boolean fits;
        if (staysLong(rightHigh, rightLow, scaling.right())) {
            fits = Intermediate.of(leftHigh, leftLow, out)
                    .raise(scaling.left())
                    .divide(rightLow * Decimals.power(scaling.right()), false)
                    .store(DecimalType.MAX_PRECISION, out);
        } else {
            BigDecimal divisor = raised(rightHigh, rightLow, scaling.right());
            BigDecimal quotient = raised(leftHigh, leftLow, scaling.left()).divide(divisor, 0, RoundingMode.DOWN);
            fits = Decimals.store(quotient, DecimalType.MAX_PRECISION, 0, out);
        }
        if (!fits || !Decimals.isLong(out.high, out.low)) {
            throw NumericErrors.overflow("the quotient", AtomicType.LONG);
        }
    }

    @Scalar(canFail = true)
    public static void remainder(
            long leftHigh, long leftLow, long rightHigh, long rightLow, Scaling scaling, Value out) {
        if ((rightHigh | rightLow) == 0) {
            throw NumericErrors.remainderByZero();
        }
        if (!staysLong(rightHigh, rightLow, scaling.right())) {
            BigDecimal divisor = raised(rightHigh, rightLow, scaling.right());
            store(raised(leftHigh, leftLow, scaling.left()).remainder(divisor), scaling, out);
            return;
        }
        long divisor = rightLow * Decimals.power(scaling.right());
        long remainder = staysLong(leftHigh, leftLow, scaling.left())
                ? (leftLow * Decimals.power(scaling.left())) % divisor
                : Intermediate.of(leftHigh, leftLow, out).raise(scaling.left()).remainder(divisor);
        Decimals.widen(remainder, out);
    }

    /** The function {@code pmod}: a positive divisor is added to a negative remainder. */
    @Scalar(canFail = true)
    public static void positiveRemainder(
            long leftHigh, long leftLow, long rightHigh, long rightLow, Scaling scaling, Value out) {
        remainder(leftHigh, leftLow, rightHigh, rightLow, scaling, out);
        if (out.high < 0 && rightHigh >= 0) {
            addRaised(rightHigh, rightLow, scaling.right(), out.high, out.low, scaling, out);
        }
    }

    /** Whether a value with zeros appended is a long, and not the least one, whose negation would overflow. */
    private static boolean staysLong(long high, long low, int digits) {
        if (!Decimals.isLong(high, low) || digits > LONG_DIGITS || low == Long.MIN_VALUE) {
            return false;
        }
        long factor = Decimals.power(digits);
        return Decimals.isLong(Math.multiplyHigh(low, factor), low * factor);
    }

    private static BigDecimal raised(long high, long low, int digits) {
        return Decimals.toBigDecimal(high, low, -digits);
    }

    private static void requireDivisor(long high, long low) {
        if ((high | low) == 0) {
            throw NumericErrors.divisionByZero();
        }
    }

    private static void store(long high, long low, Scaling scaling, Value out) {
        if (!Decimals.fits(high, low, scaling.result().precision())) {
            throw overflow(scaling);
        }
        out.high = high;
        out.low = low;
    }

    private static void store(Intermediate exact, Scaling scaling, Value out) {
        if (!exact.drop(scaling.drop(), RoundingMode.HALF_UP)
                .store(scaling.result().precision(), out)) {
            throw overflow(scaling);
        }
    }

    private static void store(BigDecimal unscaled, Scaling scaling, Value out) {
        if (!Decimals.store(unscaled, scaling.result().precision(), 0, out)) {
            throw overflow(scaling);
        }
    }

    private static SinterException overflow(Scaling scaling) {
        return NumericErrors.overflow("the result", scaling.result());
    }
}
