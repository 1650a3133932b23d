package dev.sinter.vector;

import dev.sinter.types.Layout;

/**
 * How values compare in SQL: both zeros are equal, NaN equals itself and lies above everything, and bytes compare
 * unsigned. Sorting, keys and comparisons all come here, in both execution modes.
 */
public final class Ordering {
    private Ordering() {}

    public static int compare(double left, double right) {
        return left < right ? -1 : left > right ? 1 : left == right ? 0 : Double.compare(left, right);
    }

    public static int compare(long leftHigh, long leftLow, long rightHigh, long rightLow) {
        return leftHigh == rightHigh ? Long.compareUnsigned(leftLow, rightLow) : Long.compare(leftHigh, rightHigh);
    }

    public static int compare(byte[] left, int leftAt, int leftLength, byte[] right, int rightAt, int rightLength) {
        return ShortBytes.compare(left, leftAt, leftLength, right, rightAt, rightLength);
    }

    public static int compare(ColumnVector left, int leftRow, ColumnVector right, int rightRow) {
        return left.compare(leftRow, right, rightRow);
    }

    /** Compares two values that are not NULL. */
    public static int compare(Layout layout, Value left, Value right) {
        return switch (layout) {
            case BOOLEAN, INT, LONG -> Long.compare(left.low, right.low);
            case FLOAT, DOUBLE -> compare(left.real, right.real);
            case WIDE -> compare(left.high, left.low, right.high, right.low);
            case BYTES -> compare(left.bytes, left.offset, left.length, right.bytes, right.offset, right.length);
            case NESTED -> compare(left.vector, left.position, right.vector, right.position);
        };
    }

    public static boolean equal(byte[] left, int leftAt, int leftLength, byte[] right, int rightAt, int rightLength) {
        return leftLength == rightLength && ShortBytes.equal(left, leftAt, right, rightAt, leftLength);
    }

    /** 1 if the first is less and otherwise 0, without a branch that could be mispredicted. */
    public static int less(long left, long right) {
        return (int) (((left >> 1) - (right >> 1) - (~left & right & 1)) >>> 63);
    }

    /** A long that orders and equals as the number does. */
    public static long sortableBits(double value) {
        long bits = Double.doubleToLongBits(value + 0.0);
        return bits ^ ((bits >> 63) >>> 1);
    }
}
