package dev.sinter.text;

/**
 * Writes doubles as the running JDK's {@code Double.toString} does. Between 0.001 and 10 to the 15th, every JDK gives the
 * shortest digits that read back as the same double, and of those the closest. They are found here with exact arithmetic,
 * and all else is left to the JDK.
 *
 * <p>The double is scaled to 17 digits before the point: 0.3 to 29999999999999998.9. What reads back as it lies within
 * half the distance to its neighbours, here 2.8, and that is never above 12. So it is enough to try the nearest multiple
 * of 100, here 30000000000000000, then that of 10, and then the nearest whole number.
 */
public final class DoubleText {
    /** The most bytes of a double's text. */
    public static final int BYTES = 26;

    private static final int DIGITS = 17;
    private static final int LEAST_EXPONENT = -3;
    private static final int PLAIN_EXPONENTS = 7;
    private static final double[] TENS = {
        1e-3, 1e-2, 1e-1, 1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15
    };
    private static final long[] FIVES = new long[DIGITS - LEAST_EXPONENT];

    /** "0.000000", the first character lowest. */
    private static final long SMALL_START = 0x3030_3030_3030_2E30L;

    static {
        for (int i = 0; i < FIVES.length; i++) {
            FIVES[i] = i == 0 ? 1 : 5 * FIVES[i - 1];
        }
    }

    private DoubleText() {}

    /** As the methods of {@link ScalarText}. The builder is scratch space. */
    public static int write(byte[] text, int at, double value, StringBuilder builder) {
        long bits = Double.doubleToRawLongBits(value);
        double magnitude = Math.abs(value);
        text[at] = '-';
        int start = at + (int) (bits >>> 63);
        if (magnitude >= TENS[0] && magnitude < TENS[TENS.length - 1]) {
            int binary = ((int) (bits >>> 52) & 0x7FF) - Double.MAX_EXPONENT;
            int below = (binary * 1233) >> 12;
            int exponent = magnitude >= TENS[below + 1 - LEAST_EXPONENT] ? below + 1 : below;
            long digits = shortest((bits & ((1L << 52) - 1)) | (1L << 52), binary - 52, exponent);
            if (digits > 0) {
                return layOut(text, start, digits, exponent);
            }
        } else if (magnitude == 0) {
            ScalarText.put(text, start, SMALL_START);
            return start + 3;
        }
        builder.setLength(0);
        return copy(builder.append(value), text, at);
    }

    /** As {@link #write}, but all digits come from the JDK. */
    public static int writeFloat(byte[] text, int at, float value, StringBuilder builder) {
        builder.setLength(0);
        return copy(builder.append(value), text, at);
    }

    private static int copy(StringBuilder ascii, byte[] text, int at) {
        for (int i = 0; i < ascii.length(); i++) {
            text[at + i] = (byte) ascii.charAt(i);
        }
        return at + ascii.length();
    }

    /** The digits of {@code significand * 2^binary}, filled up to 17 with zeros, or 0 where JDKs may differ. */
    private static long shortest(long significand, int binary, int exponent) {
        int scale = DIGITS - 1 - exponent;
        int shift = -binary - scale;
        long reach = FIVES[scale];
        long low = significand * reach;
        long whole = (Math.multiplyHigh(significand, reach) << (Long.SIZE - shift)) | (low >>> shift);
        // Distances count in halves of the last bit, in which the neighbours are twice the reach away.
        long fraction = (low & ((1L << shift) - 1)) << 1;
        long one = 2L << shift;
        long hundreds = whole % 100;
        long down = hundreds * one + fraction;
        if (Math.min(down, 100 * one - down) < reach) {
            return whole - hundreds + (down < reach ? 0 : 100);
        }
        if (exponent < -1) {
            // Before Java 19, a sum can overflow here, and the last digit is then not the closest.
            return 0;
        }
        long units = hundreds % 10;
        down = units * one + fraction;
        if (Math.min(down, 10 * one - down) < reach) {
            return down == 5 * one ? 0 : whole - units + (down < 5 * one ? 0 : 10);
        }
        return 2 * fraction == one ? 0 : whole + (2 * fraction < one ? 0 : 1);
    }

    private static int layOut(byte[] text, int at, long digits, int exponent) {
        long sixteen = digits / 10;
        long upper = sixteen / ScalarText.EIGHT_DIGITS;
        long first = ScalarText.spread(upper);
        long second = ScalarText.spread(sixteen - upper * ScalarText.EIGHT_DIGITS);
        int last = (int) (digits - 10 * sixteen);
        int count = last != 0
                ? DIGITS
                : (second != 0 ? 16 : 8) - (Long.numberOfLeadingZeros(second != 0 ? second : first) >>> 3);
        ScalarText.put(text, at, SMALL_START);
        int start = at + 1 - Math.min(0, exponent);
        first |= ScalarText.ZEROS;
        ScalarText.put(text, start, first);
        ScalarText.put(text, start + Long.BYTES, second | ScalarText.ZEROS);
        text[start + 2 * Long.BYTES] = (byte) ('0' + last);
        if (exponent < 0) {
            return start + count;
        }
        // The digits before the point move one place back.
        int before = exponent < PLAIN_EXPONENTS ? exponent + 1 : 1;
        long moved = (1L << (Byte.SIZE * before)) - 1;
        ScalarText.put(text, at, (first & moved) | ((first << Byte.SIZE) & ~moved));
        text[at + before] = '.';
        int end = start + Math.max(count, before + 1);
        if (exponent < PLAIN_EXPONENTS) {
            return end;
        }
        text[end] = 'E';
        return ScalarText.writeInteger(text, end + 1, exponent);
    }
}
