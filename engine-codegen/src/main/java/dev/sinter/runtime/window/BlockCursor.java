package dev.sinter.runtime.window;

import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/**
 * One reader's view of a block's rows: all of them if they are in memory, and otherwise the page that it read last. Each
 * pass that a term makes over the rows has its own, so a page is read once for each pass however wide the frame is.
 */
final class BlockCursor {
    /** Its vectors are always the same objects. */
    final ColumnarBatch batch;

    private final @Nullable RowPages pages;
    private int first;

    BlockCursor(ColumnarBatch batch, @Nullable RowPages pages) {
        this.batch = batch;
        this.pages = pages;
    }

    /** The place in {@link #batch} of one of the block's rows. This may replace the arrays of the batch's vectors. */
    int at(int row) {
        if (pages == null) {
            return row;
        }
        if (!holds(row)) {
            first = pages.read(row, batch);
        }
        return row - first;
    }

    boolean holds(int row) {
        return row >= first && row - first < batch.size;
    }

    /** Appends some of the block's rows from {@code column}, which is one of this cursor's vectors. */
    void copy(ColumnVector column, int from, int count, ColumnVector into) {
        int copied;
        for (int row = from; row < from + count; row += copied) {
            int place = at(row);
            copied = Math.min(from + count - row, batch.size - place);
            into.appendRange(column, place, copied);
        }
    }
}
