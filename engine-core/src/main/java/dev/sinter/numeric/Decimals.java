package dev.sinter.numeric;

import dev.sinter.types.DecimalType;
import dev.sinter.vector.Primitive;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/** Operations on the unscaled value of one decimal, which is a {@code long} or a pair of them. */
public final class Decimals {
    private static final long[] POWER_LOW = new long[DecimalType.MAX_PRECISION + 1];
    private static final long[] POWER_HIGH = new long[DecimalType.MAX_PRECISION + 1];

    static {
        POWER_LOW[0] = 1;
        for (int i = 1; i < POWER_LOW.length; i++) {
            POWER_LOW[i] = POWER_LOW[i - 1] * 10;
            POWER_HIGH[i] = timesHigh(POWER_HIGH[i - 1], POWER_LOW[i - 1], 10);
        }
    }

    private Decimals() {}

    /** Ten to the power of 0 to 18; up to 38, the low half of that. */
    public static long power(int exponent) {
        return POWER_LOW[exponent];
    }

    /** The high half of ten to the power of 0 to 38. */
    public static long powerHigh(int exponent) {
        return POWER_HIGH[exponent];
    }

    /** Whether a 128-bit value is also a {@code long}. */
    public static boolean isLong(long high, long low) {
        return high == low >> 63;
    }

    /** The high half of a negation, whose low half is {@code -low}. */
    public static long negatedHigh(long high, long low) {
        return low == 0 ? -high : ~high;
    }

    /** The high half of a sum, whose low half is {@code leftLow + rightLow}. */
    public static long sumHigh(long leftHigh, long leftLow, long rightHigh, long rightLow) {
        return leftHigh + rightHigh + (((leftLow & rightLow) | ((leftLow | rightLow) & ~(leftLow + rightLow))) >>> 63);
    }

    /** The high half of a product with a positive factor, whose low half is {@code low * factor}. */
    public static long timesHigh(long high, long low, long factor) {
        return high * factor + Unsigned.multiplyHigh(low, factor);
    }

    /** Whether a value has at most this many digits. */
    public static boolean fits(long high, long low, int precision) {
        if (precision > DecimalType.MAX_LONG_PRECISION && isLong(high, low)) {
            return true;
        }
        long top = high < 0 ? negatedHigh(high, low) : high;
        long limit = POWER_HIGH[precision];
        return top == limit ? Unsigned.less(high < 0 ? -low : low, POWER_LOW[precision]) : Unsigned.less(top, limit);
    }

    /** A quotient rounded HALF_UP. The divisor is not zero, and the quotient fits. */
    public static long divideRounding(long dividend, long divisor) {
        long quotient = dividend / divisor;
        long remainder = Math.abs(dividend - quotient * divisor);
        boolean down = Unsigned.less(remainder, (divisor < 0 ? -divisor : divisor) - remainder);
        return down ? quotient : quotient + ((dividend ^ divisor) >> 63 | 1);
    }

    /** A 128-bit unscaled value as a number, which allocates: for errors and slow paths. */
    public static BigDecimal toBigDecimal(long high, long low, int scale) {
        BigInteger lowHalf = new BigInteger(Long.toUnsignedString(low));
        return new BigDecimal(BigInteger.valueOf(high).shiftLeft(64).add(lowHalf), scale);
    }

    /** Rounds a number HALF_UP into a holder, and tells whether it fits. */
    public static boolean store(BigDecimal number, int precision, int scale, Value out) {
        // Rescaling a number such as 1e999999999 would take minutes.
        long wholeDigits = (long) number.precision() - number.scale();
        if (number.signum() == 0 || wholeDigits < -scale) {
            widen(0, out);
            return true;
        }
        if (wholeDigits > precision - scale) {
            return false;
        }
        BigDecimal rounded = number.setScale(scale, RoundingMode.HALF_UP);
        out.setUnscaled(rounded.unscaledValue());
        return rounded.precision() <= precision;
    }

    /** As {@link #store}, but a number that would have to be rounded does not fit. */
    public static boolean storeExactly(BigDecimal number, DecimalType type, Value out) {
        return store(number, type.precision(), type.scale(), out)
                && (number.scale() <= type.scale() || out.decimal(type).compareTo(number) == 0);
    }

    /**
     * Drops digits with a rounding mode (HALF_UP, CEILING, FLOOR or DOWN), then appends zeros, and tells whether the
     * result, which goes into the holder, fits the precision.
     */
    public static boolean rescale(
            long high, long low, int drop, RoundingMode mode, int raise, int precision, Value out) {
        if (isLong(high, low) && Math.max(drop, raise) <= DecimalType.MAX_LONG_PRECISION) {
            long kept = drop == 0 ? low : divide(low, POWER_LOW[drop], mode);
            out.high = Math.multiplyHigh(kept, POWER_LOW[raise]);
            out.low = kept * POWER_LOW[raise];
            return fits(out.high, out.low, precision);
        }
        return Intermediate.of(high, low, out).drop(drop, mode).raise(raise).store(precision, out);
    }

    /** Multiplies, rounds digits off HALF_UP, and tells whether the result, which goes into the holder, is a long. */
    public static boolean multiplyToLong(long high, long low, long factor, int drop, Value out) {
        Intermediate product = Intermediate.of(high, low, out).multiply(factor >> 63, factor);
        return product.drop(drop, RoundingMode.HALF_UP).store(DecimalType.MAX_PRECISION, out)
                && isLong(out.high, out.low);
    }

    private static long divide(long value, long power, RoundingMode mode) {
        if (mode == RoundingMode.HALF_UP) {
            return divideRounding(value, power);
        }
        long quotient = value / power;
        long remainder = value - quotient * power;
        if (mode == RoundingMode.CEILING && remainder > 0) {
            return quotient + 1;
        }
        return mode == RoundingMode.FLOOR && remainder < 0 ? quotient - 1 : quotient;
    }

    @Scalar(primitive = Primitive.WIDEN)
    public static void widen(long unscaled, Value out) {
        out.high = unscaled >> 63;
        out.low = unscaled;
    }

    @Scalar
    public static void negate(long high, long low, Value out) {
        out.high = negatedHigh(high, low);
        out.low = -low;
    }

    /**
     * Appends zeros to an operand of a comparison. A result of more than 38 digits becomes plus or minus 10^38, which
     * compares with every decimal as the true result would.
     */
    @Scalar
    public static void raiseSaturating(long high, long low, int digits, Value out) {
        int most = DecimalType.MAX_PRECISION;
        if (!rescale(high, low, 0, RoundingMode.DOWN, digits, most, out)) {
            out.high = high < 0 ? negatedHigh(POWER_HIGH[most], POWER_LOW[most]) : POWER_HIGH[most];
            out.low = high < 0 ? -POWER_LOW[most] : POWER_LOW[most];
        }
    }
}
