package dev.sinter.numeric;

/** Conversions between decimal and binary fractions, correctly rounded, and without allocation for usual values. */
public final class DecimalFloats {
    /** The greatest scale that {@link #toDouble(long, int)} and {@link #toFloat(long, int)} take. */
    public static final int MAX_SCALE = 27;

    /** Powers of ten up to this one are doubles. */
    private static final int EXACT_POWERS = 22;

    private static final long FRACTION_BITS = (1L << 52) - 1;
    private static final long LEAST_OF_16_DIGITS = 1_000_000_000_000_000L;

    private static final long[] FIVES = new long[MAX_SCALE + 1];
    private static final double[] TENS = new double[EXACT_POWERS + 1];

    static {
        for (int i = 0; i <= MAX_SCALE; i++) {
            FIVES[i] = i == 0 ? 1 : FIVES[i - 1] * 5;
        }
        for (int i = 0; i <= EXACT_POWERS; i++) {
            TENS[i] = i == 0 ? 1 : TENS[i - 1] * 10;
        }
    }

    private DecimalFloats() {}

    /** The nearest double to {@code unscaled / 10^scale}, where {@code unscaled} is not the least long. */
    public static double toDouble(long unscaled, int scale) {
        long magnitude = Math.abs(unscaled);
        if (magnitude == 0 || (magnitude < 1L << 53 && scale <= EXACT_POWERS)) {
            return (double) unscaled / TENS[Math.min(scale, EXACT_POWERS)];
        }
        double result = scale <= EXACT_POWERS ? corrected(magnitude, scale) : 0;
        if (result == 0) {
            result = Math.scalb((double) significand(magnitude, scale), exponent(magnitude, scale));
        }
        return unscaled < 0 ? -result : result;
    }

    /** The quotient of two doubles, moved to a neighbour if that is nearer; or 0 where that cannot be told. */
    private static double corrected(long magnitude, int scale) {
        long bits = Double.doubleToRawLongBits((double) magnitude / TENS[scale]);
        if (!isComparable(bits, scale)) {
            return 0;
        }
        long twice = 2 * excess(bits, magnitude, scale);
        long step = ((FIVES[scale] - twice) >> 63) - ((FIVES[scale] + twice) >> 63);
        return Math.abs(twice) < 3 * FIVES[scale] ? Double.longBitsToDouble(bits + step) : 0;
    }

    /**
     * Whether {@code magnitude / 10^scale} is sure to be what its nearest double prints as, in the fewest digits or in 17.
     * False may also mean that this is hard to tell.
     */
    public static boolean printsBack(long magnitude, int scale) {
        long digits = magnitude;
        int places = scale;
        for (; digits >= LEAST_OF_16_DIGITS && digits % 10 == 0; digits /= 10) {
            places--;
        }
        if (digits < LEAST_OF_16_DIGITS || places <= 0) {
            return Math.abs(places) < 290 && digits < (places == 0 ? 1L << 53 : LEAST_OF_16_DIGITS);
        }
        if (digits >= 100 * LEAST_OF_16_DIGITS || places > MAX_SCALE - 2) {
            return false;
        }
        long bits = Double.doubleToRawLongBits(toDouble(digits, places));
        if (!isComparable(bits, places)) {
            return false;
        }
        long excess = excess(bits, digits, places);
        long unit = 1L << shift(bits, places);
        long below = excess + digits % 10 * unit;
        boolean noneShorter = 2 * Math.min(below, 10 * unit - below) > FIVES[places];
        return 2 * Math.abs(excess) < unit && (digits >= 10 * LEAST_OF_16_DIGITS || noneShorter);
    }

    /** Whether {@link #excess} is defined, and the double's neighbours are equally far away. */
    private static boolean isComparable(long bits, int scale) {
        int shift = shift(bits, scale);
        return shift >= 0 && shift < 59 && ((bits + 2) & FRACTION_BITS) > 4;
    }

    /**
     * How far a double lies above a decimal near it, in units of which {@code 5^scale} part two doubles and {@code 2^shift}
     * two decimals. Both products overflow, but their difference is small, so its last 64 bits are all of it.
     */
    private static long excess(long bits, long magnitude, int scale) {
        return ((bits & FRACTION_BITS) | (1L << 52)) * FIVES[scale] - (magnitude << shift(bits, scale));
    }

    private static int shift(long bits, int scale) {
        return 1075 - (int) (bits >>> 52) - scale;
    }

    /** As {@link #toDouble(long, int)}. Rounding that result again would sometimes miss the nearest float. */
    public static float toFloat(long unscaled, int scale) {
        long magnitude = Math.abs(unscaled);
        if (magnitude == 0 || (magnitude < 1L << 24 && scale <= 10)) {
            return (float) unscaled / (float) TENS[Math.min(scale, 10)];
        }
        float result = Math.scalb((float) significand(magnitude, scale), exponent(magnitude, scale));
        return unscaled < 0 ? -result : result;
    }

    /** The leading 62 or 63 bits of {@code magnitude / 5^scale}, the last of them set if any later one is. */
    private static long significand(long magnitude, int scale) {
        long divisor = FIVES[scale] << Long.numberOfLeadingZeros(FIVES[scale]);
        long quotient = Unsigned.divide(magnitude << (Long.numberOfLeadingZeros(magnitude) - 1), 0, divisor);
        return quotient >>> 1 | (quotient & 1) | (quotient * divisor == 0 ? 0 : 1);
    }

    private static int exponent(long magnitude, int scale) {
        return Long.numberOfLeadingZeros(FIVES[scale]) - Long.numberOfLeadingZeros(magnitude) - 62 - scale;
    }

    /**
     * The unscaled value of a double's printed digits rounded HALF_UP, as Spark rounds: 2.675 gives 268 at scale 2,
     * although the double is a little less. It is -1 where that needs more than 14 digits or the scale is unusual.
     */
    public static long roundMagnitude(double value, int scale) {
        if (scale < 0 || scale > EXACT_POWERS) {
            return -1;
        }
        double magnitude = Math.abs(value);
        double scaled = magnitude * TENS[scale];
        if (scaled < 1e14) {
            long floor = (long) scaled;
            // The midpoint has at most 15 digits, so the double nearest to it prints as exactly those.
            return magnitude >= ((double) floor + 0.5) / TENS[scale] ? floor + 1 : floor;
        }
        return -1;
    }
}
