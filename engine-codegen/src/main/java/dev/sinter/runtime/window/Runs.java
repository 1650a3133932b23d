package dev.sinter.runtime.window;

import dev.sinter.context.Cancellation;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.IntVector;
import dev.sinter.vector.LongVector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The runs of a block's adjacent rows that have equal keys. */
sealed class Runs permits PagedRuns {
    private static final int CHECKED_ROWS = 1 << 16;

    /** For each row of the slice, the first row of its run. */
    int[] starts = {};

    /** For each row of the slice, the row after its run. */
    int[] ends = {};

    private final int[] keys;
    private final @Nullable Runs outer;
    private final Cancellation cancellation;

    /** 1 for each row of the block that starts a run, and otherwise 0. */
    private byte[] marks = {};

    private long slice;
    private int lastStart;
    private int lastEnd;

    /** A run also ends wherever one of {@code outer} does. */
    Runs(int[] keys, @Nullable Runs outer, Cancellation cancellation) {
        this.keys = keys;
        this.outer = outer;
        this.cancellation = cancellation;
    }

    /** Whether two values are not the same, where NULL is the same as NULL. */
    static boolean differ(ColumnVector left, int leftRow, ColumnVector right, int rightRow) {
        boolean isNull = left.isNull(leftRow);
        return isNull != right.isNull(rightRow) || (!isNull && left.compare(leftRow, right, rightRow) != 0);
    }

    /** Moves to a block's current slice. */
    Runs at(PartitionBlock block) {
        if (slice != block.slice) {
            slice = block.slice;
            if (block.from == 0) {
                mark(block.rows);
                lastEnd = 0;
            }
            makeRoom(block.count);
            findStarts(block.from, block.count);
            findEnds(block.from, block.count);
        }
        return this;
    }

    final void makeRoom(int count) {
        if (starts.length < count) {
            starts = new int[ColumnVector.grown(starts.length, count)];
            ends = new int[starts.length];
        }
    }

    /** Runs may have any length, so this loop and the next choose by a mask and not by a branch. */
    private void findStarts(int from, int count) {
        int start = lastStart;
        for (int i = 0; i < count; i++) {
            start += (from + i - start) & -marks[from + i];
            starts[i] = start;
        }
        lastStart = start;
    }

    private void findEnds(int from, int count) {
        int end = Math.max(lastEnd, from + count);
        while (marks[end] == 0) {
            end++;
        }
        lastEnd = end;
        for (int i = count - 1; i >= 0; i--) {
            ends[i] = end;
            end += (from + i - end) & -marks[from + i];
        }
    }

    private void mark(ColumnarBatch rows) {
        int size = rows.size;
        if (marks.length <= size) {
            marks = new byte[ColumnVector.grown(marks.length, size + 1L)];
        }
        if (outer == null) {
            Arrays.fill(marks, 0, size, (byte) 0);
        } else {
            System.arraycopy(outer.marks, 0, marks, 0, size);
        }
        marks[0] = 1;
        marks[size] = 1;
        int to;
        for (int from = 1; from < size; from = to) {
            cancellation.check();
            to = from + Math.min(CHECKED_ROWS, size - from);
            for (int key : keys) {
                markChanges(rows.columns[key], from, to);
            }
        }
    }

    private void markChanges(ColumnVector column, int from, int to) {
        boolean[] nulls = column.nulls;
        if (column instanceof LongVector longs) {
            long[] values = longs.values;
            for (int row = from; row < to; row++) {
                markChange(row, values[row] ^ values[row - 1], nulls);
            }
        } else if (column instanceof IntVector ints) {
            int[] values = ints.values;
            for (int row = from; row < to; row++) {
                markChange(row, values[row] ^ values[row - 1], nulls);
            }
        } else {
            for (int row = from; row < to; row++) {
                if (marks[row] == 0 && differ(column, row, column, row - 1)) {
                    marks[row] = 1;
                }
            }
        }
    }

    private void markChange(int row, long changedBits, boolean @Nullable [] nulls) {
        if (nulls != null && (nulls[row] || nulls[row - 1])) {
            marks[row] |= (byte) (nulls[row] == nulls[row - 1] ? 0 : 1);
        } else {
            marks[row] |= (byte) ((changedBits | -changedBits) >>> 63);
        }
    }
}
