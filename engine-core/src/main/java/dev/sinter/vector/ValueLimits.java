package dev.sinter.vector;

import dev.sinter.SinterException;

/** The sizes past which one value or row is refused. Each is copied a few times on its way out, by several workers. */
public final class ValueLimits {
    /** For a string or a binary value, and for the elements, keys or values of an array or a map. */
    public static final int VALUE_BYTES =
            (int) Math.min(1_000_000_000, Runtime.getRuntime().maxMemory() / 16);

    public static final long ROW_BYTES = 2L * VALUE_BYTES;

    /** A batch that holds more than this is handed on, however few its rows. */
    public static final int BATCH_BYTES = 2 << 20;

    /** For the values that an aggregate collects into one, which is copied twice more before it is a result. */
    public static final Growth COLLECTED = new Growth() {
        @Override
        public int grown(int length, long needed, int width) {
            if (needed * width > ROW_BYTES) {
                throw new SinterException(
                        "53200",
                        "Out of memory: a collected value passes " + ROW_BYTES + " bytes, an eighth of the heap");
            }
            return (int) Math.min(ColumnVector.grown(length, needed), ROW_BYTES / width);
        }
    };

    private ValueLimits() {}

    public static void checkValue(long bytes) {
        if (bytes > VALUE_BYTES) {
            throw tooLarge("A value of " + bytes + " bytes", VALUE_BYTES);
        }
    }

    public static void checkRow(long bytes) {
        if (bytes > ROW_BYTES) {
            throw tooLarge("A row of " + bytes + " bytes or more", ROW_BYTES);
        }
    }

    /** For the arrays that a function works in. */
    static void checkScratch(long bytes) {
        if (bytes > 2 * ROW_BYTES) {
            throw tooLarge("A value that takes " + bytes + " bytes to work on", 2 * ROW_BYTES);
        }
    }

    private static SinterException tooLarge(String what, long limit) {
        return new SinterException(
                "54000", what + " is too large: the limit in this JVM is " + limit + ", and grows with the heap");
    }
}
