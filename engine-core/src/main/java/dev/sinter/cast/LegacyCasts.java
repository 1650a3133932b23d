package dev.sinter.cast;

import dev.sinter.datetime.Times;
import dev.sinter.numeric.Decimals;
import dev.sinter.numeric.WrappingArithmetic;
import dev.sinter.types.DecimalType;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.math.RoundingMode;

/**
 * The casts of numbers that cannot fail, for when ANSI mode is off. As in Java, an integer keeps its lowest bits, and a
 * double stops at the limits of an int or a long. {@code spare} is the number of a long's bits that the result lacks.
 */
public final class LegacyCasts {
    private static final int MICRO_DIGITS = 6;

    private LegacyCasts() {}

    @Scalar
    public static int narrow(long value, int spare) {
        return (int) WrappingArithmetic.wrap(value, spare);
    }

    @Scalar
    public static int doubleToInt(double value, int spare) {
        return narrow((int) value, spare);
    }

    @Scalar
    public static long doubleToLong(double value) {
        return (long) value;
    }

    @Scalar
    public static void decimalToInteger(long unscaled, long divisor, int spare, Value out) {
        out.low = WrappingArithmetic.wrap(unscaled / divisor, spare);
    }

    @Scalar
    public static void wideToInteger(long high, long low, int scale, int spare, Value out) {
        Decimals.rescale(high, low, scale, RoundingMode.DOWN, 0, DecimalType.MAX_PRECISION, out);
        out.low = WrappingArithmetic.wrap(out.low, spare);
    }

    @Scalar(returnsNull = true)
    public static long doubleToTimestamp(double seconds, Value out) {
        out.isNull = !Double.isFinite(seconds);
        return (long) (seconds * Times.MICROS_PER_SECOND);
    }

    @Scalar
    public static void decimalToTimestamp(long unscaled, int scale, Value out) {
        wideToTimestamp(unscaled >> 63, unscaled, scale, out);
    }

    @Scalar
    public static void wideToTimestamp(long high, long low, int scale, Value out) {
        wideToInteger(high, low, Math.max(0, scale - MICRO_DIGITS), 0, out);
        out.low *= Decimals.power(Math.max(0, MICRO_DIGITS - scale));
    }

    /** A date is neither a number nor a truth value, but Spark allows the cast. */
    @Scalar(returnsNull = true)
    public static void fromDate(int date, Value out) {
        out.setNull();
    }

    /** The most significant byte comes first. */
    @Scalar
    public static void toBytes(long value, int count, Value out) {
        byte[] bytes = out.buffer(count);
        for (int i = 0; i < count; i++) {
            bytes[i] = (byte) (value >> (Byte.SIZE * (count - 1 - i)));
        }
        out.setBytes(bytes, 0, count);
    }
}
