package dev.sinter.cast;

import dev.sinter.numeric.DecimalFloats;
import dev.sinter.numeric.Decimals;
import dev.sinter.text.CastErrors;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** The casts to and from decimals. An integer is taken as an unscaled value of scale 0. */
public final class DecimalCasts {
    private DecimalCasts() {}

    /** For a result that always fits a long. */
    @Scalar
    public static long raise(long unscaled, long factor) {
        return unscaled * factor;
    }

    /** For a result that always fits its type. */
    @Scalar
    public static void raiseToWide(long unscaled, long factor, Value out) {
        out.high = Math.multiplyHigh(unscaled, factor);
        out.low = unscaled * factor;
    }

    @Scalar(canFail = true)
    public static void rescale(long unscaled, int scale, DecimalType type, Value out) {
        rescaleWide(unscaled >> 63, unscaled, scale, type, out);
    }

    @Scalar(canFail = true)
    public static void rescaleWide(long high, long low, int scale, DecimalType type, Value out) {
        int change = type.scale() - scale;
        if (!Decimals.rescale(
                high, low, Math.max(0, -change), RoundingMode.HALF_UP, Math.max(0, change), type.precision(), out)) {
            throw CastErrors.overflow(high, low, scale, type);
        }
    }

    @Scalar(canFail = true)
    public static void fromBoolean(boolean value, DecimalType type, Value out) {
        rescale(value ? 1 : 0, 0, type, out);
    }

    /** Rounds the digits that the double prints as. NaN and the infinities give NULL. */
    @Scalar(canFail = true, returnsNull = true)
    public static void fromDouble(double value, DecimalType type, Value out) {
        long magnitude = DecimalFloats.roundMagnitude(value, type.scale());
        if (magnitude >= 0 && Decimals.fits(0, magnitude, type.precision())) {
            Decimals.widen(value < 0 ? -magnitude : magnitude, out);
        } else if (!Double.isFinite(value)) {
            out.setNull();
        } else if (!Decimals.store(BigDecimal.valueOf(value), type.precision(), type.scale(), out)) {
            throw CastErrors.overflow(value, type);
        }
    }

    @Scalar
    public static long toLong(long unscaled, long divisor) {
        return unscaled / divisor;
    }

    @Scalar(canFail = true)
    public static int toInt(long unscaled, long divisor, int max, DataType type) {
        return NumberCasts.narrow(unscaled / divisor, max, type);
    }

    @Scalar(canFail = true)
    public static void wideToInteger(long high, long low, int scale, long max, DataType type, Value out) {
        Decimals.rescale(high, low, scale, RoundingMode.DOWN, 0, DecimalType.MAX_PRECISION, out);
        if (!Decimals.isLong(out.high, out.low) || out.low > max || out.low < ~max) {
            throw CastErrors.overflow(high, low, scale, type);
        }
    }

    @Scalar
    public static double toDouble(long unscaled, int scale) {
        return DecimalFloats.toDouble(unscaled, scale);
    }

    @Scalar
    public static float toFloat(long unscaled, int scale) {
        return DecimalFloats.toFloat(unscaled, scale);
    }

    @Scalar
    public static double wideToDouble(long high, long low, int scale) {
        return isShort(high, low, scale)
                ? DecimalFloats.toDouble(low, scale)
                : Decimals.toBigDecimal(high, low, scale).doubleValue();
    }

    @Scalar
    public static float wideToFloat(long high, long low, int scale) {
        return isShort(high, low, scale)
                ? DecimalFloats.toFloat(low, scale)
                : Decimals.toBigDecimal(high, low, scale).floatValue();
    }

    private static boolean isShort(long high, long low, int scale) {
        return Decimals.isLong(high, low) && low != Long.MIN_VALUE && scale <= DecimalFloats.MAX_SCALE;
    }
}
