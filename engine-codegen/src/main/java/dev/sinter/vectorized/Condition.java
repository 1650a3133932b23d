package dev.sinter.vectorized;

import org.jspecify.annotations.Nullable;

/** A test on the rows of the current batch, in which NULL counts as false. */
public abstract class Condition {
    Condition() {}

    /**
     * Writes those of the first {@code count} of some rising rows that pass to {@code out}, which may be the same array, and
     * returns their number. Nothing is evaluated for any other row, unless it cannot fail.
     */
    public final int select(int[] rows, int count, int[] out) {
        return test(rows, count, out);
    }

    /** Called from one place, so that the JIT compiles each condition {@link Apart apart}. */
    abstract int test(int[] rows, int count, int[] out);

    /** The rows whose flag, if there are flags, is false. */
    static int present(boolean @Nullable [] nulls, int[] rows, int count, int[] out) {
        return nulls == null ? count : SelectionLoops.whereFlag(nulls, false, rows, count, out);
    }

    /** All of the rows. */
    static int all(int[] rows, int count, int[] out) {
        System.arraycopy(rows, 0, out, 0, count);
        return count;
    }
}
