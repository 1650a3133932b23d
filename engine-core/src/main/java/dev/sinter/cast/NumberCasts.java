package dev.sinter.cast;

import dev.sinter.text.CastErrors;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;

/** The casts between booleans, integers and floating-point numbers, and those that change nothing. */
public final class NumberCasts {
    private NumberCasts() {}

    /** Never called, since every value of the type void is NULL. */
    @Scalar(returnsNull = true)
    public static void fromVoid(boolean ignored, Value out) {
        out.setNull();
    }

    @Scalar
    public static boolean sameBoolean(boolean value) {
        return value;
    }

    @Scalar
    public static int sameInt(int value) {
        return value;
    }

    @Scalar
    public static long toLong(long value) {
        return value;
    }

    @Scalar
    public static float doubleToFloat(double value) {
        return (float) value;
    }

    @Scalar
    public static double toDouble(double value) {
        return value;
    }

    @Scalar
    public static void sameWide(long high, long low, Value out) {
        out.high = high;
        out.low = low;
    }

    @Scalar
    public static void sameBytes(byte[] bytes, int offset, int length, Value out) {
        out.setBytes(bytes, offset, length);
    }

    @Scalar
    public static void sameNested(ColumnVector vector, int position, Value out) {
        out.setNested(vector, position);
    }

    @Scalar
    public static boolean integerToBoolean(long value) {
        return value != 0;
    }

    @Scalar
    public static boolean doubleToBoolean(double value) {
        return value != 0;
    }

    @Scalar
    public static boolean wideToBoolean(long high, long low) {
        return (high | low) != 0;
    }

    @Scalar
    public static int booleanToInt(boolean value) {
        return value ? 1 : 0;
    }

    @Scalar
    public static long booleanToLong(boolean value) {
        return value ? 1 : 0;
    }

    @Scalar
    public static float booleanToFloat(boolean value) {
        return value ? 1 : 0;
    }

    @Scalar
    public static double booleanToDouble(boolean value) {
        return value ? 1 : 0;
    }

    @Scalar(canFail = true)
    public static int narrow(long value, int max, DataType type) {
        if (value > max || value < ~max) {
            throw CastErrors.overflow(value, type);
        }
        return (int) value;
    }

    @Scalar
    public static float integerToFloat(long value) {
        return (float) value;
    }

    @Scalar
    public static double integerToDouble(long value) {
        return (double) value;
    }

    @Scalar(canFail = true)
    public static int doubleToInt(double value, int max, DataType type) {
        if (value < max + 1.0 && value > -2.0 - max) {
            return (int) value;
        }
        throw CastErrors.overflow(value, type);
    }

    /** As in Spark, 2^63 passes, because it is the double nearest to the greatest long. */
    @Scalar(canFail = true)
    public static long doubleToLong(double value) {
        if (Math.abs(value) <= 0x1p63) {
            return (long) value;
        }
        throw CastErrors.overflow(value, AtomicType.LONG);
    }
}
