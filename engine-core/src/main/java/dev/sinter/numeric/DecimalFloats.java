package dev.sinter.numeric;

/** Conversions between decimal and binary fractions, correctly rounded, and without allocation for usual values. */
public final class DecimalFloats {
    /** The greatest scale that {@link #toDouble(long, int)} and {@link #toFloat(long, int)} take. */
    public static final int MAX_SCALE = 27;

    /** Powers of ten up to this one are doubles. */
    private static final int EXACT_POWERS = 22;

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
        double result = Math.scalb((double) significand(magnitude, scale), exponent(magnitude, scale));
        return unscaled < 0 ? -result : result;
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
