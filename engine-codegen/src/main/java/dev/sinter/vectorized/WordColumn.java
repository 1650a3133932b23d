package dev.sinter.vectorized;

import dev.sinter.types.Layout;
import dev.sinter.vector.Value;
import org.jspecify.annotations.Nullable;

/**
 * An expression's value in each row of the current batch, as one long: an integer, 0 or 1 for a boolean, or the bits of a
 * double. With one representation the loops are few, and so each is soon hot.
 */
public abstract class WordColumn {
    private static final long[] NONE = {};

    /** Arbitrary for a NULL, and for a row that was not asked for. The arrays may be another's, and must not be changed. */
    public long[] values = NONE;

    public boolean @Nullable [] nulls;

    final BatchInterpreter owner;

    /** Whether it computes all rows whichever are asked for, which is quicker where none can fail. */
    final boolean dense;

    private long knownForBatch = -1;

    /** The rows that were last computed, unless that was all. Computing them again would double the work at each level. */
    private int[] knownRows = {};

    private int knownCount;

    WordColumn(BatchInterpreter owner, boolean dense) {
        this.owner = owner;
        this.dense = dense;
    }

    public static boolean holds(Layout layout) {
        return layout != Layout.WIDE && layout != Layout.BYTES && layout != Layout.NESTED;
    }

    /** The word of a value that is not NULL. */
    public static long of(Value value, Layout layout) {
        return layout.isInteger() ? value.low : Double.doubleToRawLongBits(value.real);
    }

    /** Computes every row. */
    public final void evaluate() {
        evaluate(owner.everyRow(), owner.size());
    }

    /** Computes the first {@code count} of some rising rows. Those that were computed before keep their values. */
    public final void evaluate(int[] rows, int count) {
        int size = owner.size();
        if (knownForBatch == owner.batchNumber()
                && (knownCount == size || SelectionLoops.areAmong(rows, count, knownRows, knownCount))) {
            return;
        }
        compute(rows, count, size);
        knownForBatch = owner.batchNumber();
        knownCount = dense ? size : count;
        if (knownCount < size) {
            knownRows = owner.context.room(knownRows, count);
            Condition.all(rows, count, knownRows);
        }
    }

    abstract void compute(int[] rows, int count, int size);
}
