package dev.sinter.cast;

import dev.sinter.datetime.Times;
import dev.sinter.datetime.Zone;
import dev.sinter.numeric.Decimals;
import dev.sinter.text.CastErrors;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.YearMonthIntervalType;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.math.RoundingMode;
import java.util.concurrent.TimeUnit;

/**
 * The casts of dates, timestamps and intervals, apart from those with text. As a number, a timestamp is seconds since
 * 1970, and an interval is a count of its last field, whose months or microseconds are {@code unit}.
 */
public final class TemporalCasts {
    private static final int MICRO_DIGITS = 6;

    private TemporalCasts() {}

    @Scalar(canFail = true)
    public static long dateToTimestamp(int date, Zone zone) {
        return zone.startOfDay(date);
    }

    @Scalar
    public static int timestampToDate(long timestamp, Zone zone) {
        return zone.date(timestamp);
    }

    @Scalar(canFail = true)
    public static long toWallClock(long timestamp, Zone zone) {
        return zone.toWallClock(timestamp);
    }

    @Scalar(canFail = true)
    public static long fromWallClock(long wall, Zone zone) {
        return zone.fromWallClock(wall);
    }

    @Scalar
    public static long timestampToLong(long timestamp) {
        return Times.seconds(timestamp);
    }

    @Scalar(canFail = true)
    public static int timestampToInt(long timestamp, int max, DataType type) {
        return NumberCasts.narrow(Times.seconds(timestamp), max, type);
    }

    @Scalar
    public static double timestampToDouble(long timestamp) {
        return (double) timestamp / Times.MICROS_PER_SECOND;
    }

    @Scalar
    public static float timestampToFloat(long timestamp) {
        return (float) timestampToDouble(timestamp);
    }

    /** Spark goes by way of a double, which loses microseconds far from 1970. */
    @Scalar(canFail = true)
    public static void timestampToDecimal(long timestamp, DecimalType type, Value out) {
        if (timestamp > -(1L << 52) && timestamp < 1L << 52) {
            DecimalCasts.rescale(timestamp, MICRO_DIGITS, type, out);
        } else {
            DecimalCasts.fromDouble(timestampToDouble(timestamp), type, out);
        }
    }

    /** As in Spark, seconds beyond the range give its first or last timestamp. */
    @Scalar
    public static long integerToTimestamp(long seconds) {
        return TimeUnit.SECONDS.toMicros(seconds);
    }

    @Scalar(canFail = true)
    public static long doubleToTimestamp(double seconds) {
        double micros = seconds * Times.MICROS_PER_SECOND;
        if (Math.abs(micros) <= 0x1p63) {
            return (long) micros;
        }
        throw Double.isFinite(seconds)
                ? CastErrors.overflow(seconds, AtomicType.TIMESTAMP)
                : CastErrors.malformed(seconds, AtomicType.TIMESTAMP);
    }

    @Scalar(canFail = true)
    public static void decimalToTimestamp(long unscaled, int scale, Value out) {
        wideToTimestamp(unscaled >> 63, unscaled, scale, out);
    }

    @Scalar(canFail = true)
    public static void wideToTimestamp(long high, long low, int scale, Value out) {
        if (!toLong(high, low, MICRO_DIGITS - scale, RoundingMode.DOWN, out)) {
            throw CastErrors.overflow(high, low, scale, AtomicType.TIMESTAMP);
        }
    }

    private static boolean toLong(long high, long low, int change, RoundingMode mode, Value out) {
        int drop = Math.max(0, -change);
        return Decimals.rescale(high, low, drop, mode, Math.max(0, change), DecimalType.MAX_PRECISION, out)
                && Decimals.isLong(out.high, out.low);
    }

    @Scalar
    public static void truncateInterval(long interval, long unit, Value out) {
        out.low = interval - interval % unit;
    }

    /** Here the unit of seconds is 1, at scale 6, so that they keep their fraction. */
    @Scalar(canFail = true)
    public static void intervalToDecimal(long interval, long unit, int scale, DecimalType type, Value out) {
        DecimalCasts.rescale(interval / unit, scale, type, out);
    }

    @Scalar(canFail = true)
    public static void numberToInterval(long unscaled, int scale, long unit, DataType type, Value out) {
        wideToInterval(unscaled >> 63, unscaled, scale, unit, type, out);
    }

    /** Spark rounds to a month or a microsecond, and then cuts off what is less than the last field. */
    @Scalar(canFail = true)
    public static void wideToInterval(long high, long low, int scale, long unit, DataType type, Value out) {
        boolean months = type instanceof YearMonthIntervalType;
        if (!Decimals.multiplyToLong(high, low, unit, scale, out) || (months && (int) out.low != out.low)) {
            throw CastErrors.overflow(high, low, scale, type);
        }
        out.low -= !months && unit == Times.MICROS_PER_SECOND ? 0 : out.low % unit;
    }
}
