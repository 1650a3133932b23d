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

    /** For a pattern, which can take a hundred bytes for each of its characters once it is parsed. */
    public static final int SYNTAX_CHARACTERS = Math.min(1 << 20, VALUE_BYTES / 64);

    /** For the values that an aggregate collects into one, which is copied twice more before it is a result. */
    public static final GrowthPolicy COLLECTED = new ShareOfHeap(ROW_BYTES, "an eighth");

    /** For the numbers that an aggregate gathers to pick some of them. */
    public static final GrowthPolicy RANKED = new ShareOfHeap(2 * ROW_BYTES, "a quarter");

    /** An aggregate's state is counted once it has grown, which is too late for an array that fills the heap. */
    private record ShareOfHeap(long limit, String share) implements GrowthPolicy {
        @Override
        public int grown(int length, long needed, int width) {
            if (needed * width > limit) {
                throw new SinterException(
                        "53200",
                        "Out of memory: a collected value passes " + limit + " bytes, " + share + " of the heap");
            }
            return (int) Math.min(ColumnVector.grown(length, needed), limit / width);
        }
    }

    private static final int LARGE_ROW_BYTES = 1 << 17;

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

    /**
     * Whether so many bytes of so few rows had better not lie in one array. The collector does not move large arrays, so
     * among those of large values there may be no gap for a far larger one, however much of the heap is free.
     */
    public static boolean isBulky(long bytes, int rows) {
        return bytes > VALUE_BYTES && bytes > (long) LARGE_ROW_BYTES * rows;
    }

    /** Refuses a pattern, or other text that is parsed into objects, if it is too long. {@code what} names it. */
    public static void checkSyntax(String what, String text) {
        if (text.length() > SYNTAX_CHARACTERS) {
            throw new SinterException(
                    "54000",
                    what + " has " + text.length() + " characters, but the limit in this JVM is " + SYNTAX_CHARACTERS);
        }
    }

    /** For the arrays that a function works in. */
    public static void checkScratch(long bytes) {
        if (bytes > 2 * ROW_BYTES) {
            throw tooLarge("A value that takes " + bytes + " bytes to work on", 2 * ROW_BYTES);
        }
    }

    private static SinterException tooLarge(String what, long limit) {
        return new SinterException(
                "54000", what + " is too large: the limit in this JVM is " + limit + ", and grows with the heap");
    }
}
