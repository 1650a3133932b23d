package dev.sinter.aggregate;

import dev.sinter.vector.Primitive;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.ShortBytes;

/** The steps of {@code min} and {@code max} on values of one word. NaN is the greatest number. */
public final class Extremes {
    private Extremes() {}

    @Scalar(primitive = Primitive.MIN)
    public static boolean both(boolean best, boolean value) {
        return best && value;
    }

    @Scalar(primitive = Primitive.MAX)
    public static boolean either(boolean best, boolean value) {
        return best || value;
    }

    @Scalar(primitive = Primitive.MIN)
    public static int minInt(int best, int value) {
        return Math.min(best, value);
    }

    @Scalar(primitive = Primitive.MAX)
    public static int maxInt(int best, int value) {
        return Math.max(best, value);
    }

    @Scalar(primitive = Primitive.MIN)
    public static long minLong(long best, long value) {
        return Math.min(best, value);
    }

    @Scalar(primitive = Primitive.MAX)
    public static long maxLong(long best, long value) {
        return Math.max(best, value);
    }

    /** A string that sorts after another has no lesser prefix. */
    @Scalar
    public static long prefix(byte[] bytes, int offset, int length) {
        return ShortBytes.leadingBytes(bytes, offset, length) ^ Long.MIN_VALUE;
    }

    @Scalar(primitive = Primitive.MIN_OF_DOUBLES)
    public static float minFloat(float best, float value) {
        return value < best || Float.isNaN(best) ? value : best;
    }

    @Scalar(primitive = Primitive.MAX_OF_DOUBLES)
    public static float maxFloat(float best, float value) {
        return value > best || Float.isNaN(value) ? value : best;
    }

    @Scalar(primitive = Primitive.MIN_OF_DOUBLES)
    public static double minDouble(double best, double value) {
        return value < best || Double.isNaN(best) ? value : best;
    }

    @Scalar(primitive = Primitive.MAX_OF_DOUBLES)
    public static double maxDouble(double best, double value) {
        return value > best || Double.isNaN(value) ? value : best;
    }
}
