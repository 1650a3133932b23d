package dev.sinter.numeric;

/** The operations on unsigned 64-bit words that Java 17 lacks. */
final class Unsigned {
    private static final long LOW_HALF = 0xFFFF_FFFFL;

    private Unsigned() {}

    static boolean less(long left, long right) {
        return left + Long.MIN_VALUE < right + Long.MIN_VALUE;
    }

    static long multiplyHigh(long left, long right) {
        return Math.multiplyHigh(left, right) + ((left >> 63) & right) + ((right >> 63) & left);
    }

    /** The quotient of two words by one, where {@code high < divisor}: long division in base 2^32. */
    static long divide(long high, long low, long divisor) {
        if (high == 0) {
            return Long.divideUnsigned(low, divisor);
        }
        int shift = Long.numberOfLeadingZeros(divisor);
        long normal = divisor << shift;
        long top = high << shift | (low >>> 1) >>> (63 - shift);
        long rest = low << shift;
        long first = digit(top, rest >>> 32, normal);
        long middle = (top << 32 | rest >>> 32) - first * normal;
        return first << 32 | digit(middle, rest & LOW_HALF, normal);
    }

    private static long digit(long top, long next, long divisor) {
        long leading = divisor >>> 32;
        long guess = Long.divideUnsigned(top, leading);
        long spare = top - guess * leading;
        while (spare <= LOW_HALF && (guess > LOW_HALF || less(spare << 32 | next, guess * (divisor & LOW_HALF)))) {
            guess--;
            spare += leading;
        }
        return guess;
    }
}
