package dev.sinter.vectorized;

import dev.sinter.expression.Comparison;
import dev.sinter.storage.chunk.Selections;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.LiteralSet;
import dev.sinter.vector.Ordering;
import java.util.Arrays;

/**
 * The loops that narrow a selection: the first {@code count} of some rising rows. Each writes the rows that pass to
 * {@code out}, which may be the same array, and returns their number. The tests on numbers have no branch to mispredict.
 */
public final class SelectionLoops {
    private SelectionLoops() {}

    public static int whereFlag(boolean[] flags, boolean wanted, int[] rows, int count, int[] out) {
        int kept = 0;
        int unwanted = wanted ? 0 : 1;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            out[kept] = row;
            kept += (flags[row] ? 1 : 0) ^ unwanted;
        }
        return kept;
    }

    /** The rows from {@code low} up to {@code low + width}. That may wrap around, and so leave a gap out. */
    static int within(long[] values, long low, long width, int[] rows, int count, int[] out) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            out[kept] = row;
            kept += Selections.atMost(values[row] - low, width);
        }
        return kept;
    }

    /** The rows in which {@code a} is at most {@code b}, or with {@code flip} 1 those in which it is not. */
    static int atMost(long[] a, long[] b, int flip, int[] rows, int count, int[] out) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            out[kept] = row;
            kept += Selections.atMost(a[row] + Long.MIN_VALUE, b[row] + Long.MIN_VALUE) ^ flip;
        }
        return kept;
    }

    /** The rows in which the two differ, or with {@code flip} 1 those in which they are equal. */
    static int differing(long[] a, long[] b, int flip, int[] rows, int count, int[] out) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            long difference = a[row] ^ b[row];
            out[kept] = row;
            kept += (int) ((difference | -difference) >>> 63) ^ flip;
        }
        return kept;
    }

    static int members(long[] values, LiteralSet set, boolean wanted, int[] rows, int count, int[] out) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            out[kept] = row;
            kept += set.test(values[row]) == wanted ? 1 : 0;
        }
        return kept;
    }

    static int members(BytesVector strings, LiteralSet set, boolean wanted, int[] rows, int count, int[] out) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            out[kept] = row;
            kept += set.test(strings.data, strings.starts[row], strings.lengths[row]) == wanted ? 1 : 0;
        }
        return kept;
    }

    /** {@code mask} is -1, or 0 to compare each row with the first of {@code b}. */
    static int equal(BytesVector a, BytesVector b, int mask, boolean wanted, int[] rows, int count, int[] out) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            boolean equal = Ordering.equal(
                    a.data, a.starts[row], a.lengths[row], b.data, b.starts[row & mask], b.lengths[row & mask]);
            out[kept] = row;
            kept += equal == wanted ? 1 : 0;
        }
        return kept;
    }

    /** As {@link #equal}, for any operator and type. */
    static int compared(
            ColumnVector a, Comparison.Operator operator, ColumnVector b, int mask, int[] rows, int count, int[] out) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            out[kept] = row;
            kept += operator.holds(a.compare(row, b, row & mask)) ? 1 : 0;
        }
        return kept;
    }

    /** Whether all rows of one selection are in another. */
    static boolean areAmong(int[] rows, int count, int[] others, int otherCount) {
        if (count >= otherCount) {
            return Arrays.equals(rows, 0, count, others, 0, otherCount);
        }
        int found = 0;
        for (int i = 0; i < otherCount && found < count; i++) {
            found += others[i] == rows[found] ? 1 : 0;
        }
        return found == count;
    }

    /** The rows that are not among {@code taken}, which are some of them and lie in another array than {@code out}. */
    static int without(int[] taken, int takenCount, int[] rows, int count, int[] out) {
        int kept = 0;
        int i = 0;
        for (int next = 0; next < takenCount; i++) {
            int row = rows[i];
            int other = (row - taken[next]) >>> 31;
            out[kept] = row;
            kept += other;
            next += 1 - other;
        }
        System.arraycopy(rows, i, out, kept, count - i);
        return kept + count - i;
    }
}
