package dev.sinter.runtime.window;

import dev.sinter.context.Cancellation;
import dev.sinter.query.QueryContext;
import dev.sinter.types.DataType;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.RowBytes;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The sorted rows of some whole partitions, in memory or on disk, which are worked through a slice at a time. */
final class PartitionBlock {
    /** All the rows, or of a block on disk the last one. Terms read them through {@link #newCursor()}. */
    final ColumnarBatch rows;

    /** The first row of the current slice. */
    int from;

    /** The number of rows in the current slice. */
    int count;

    /** Tells the slices apart, so that what several terms need is worked out once for each. */
    long slice;

    private final int[] partitionKeys;
    private final @Nullable RowPages pages;
    private final List<BlockCursor> cursors = new ArrayList<>();
    private final Runs partitions;
    private final Runs peers;
    private int rowsOfFirstPartition;

    PartitionBlock(List<DataType> types, int[] partitionKeys, int[] orderKeys, boolean paged, QueryContext context) {
        Cancellation cancellation = context.cancellation();
        this.rows = ColumnarBatch.of(types, 0);
        this.partitionKeys = partitionKeys;
        this.pages = paged ? new RowPages(types, context) : null;
        this.partitions = paged
                ? new PagedRuns(partitionKeys, null, newCursor(), cancellation)
                : new Runs(partitionKeys, null, cancellation);
        this.peers = paged
                ? new PagedRuns(orderKeys, partitions, newCursor(), cancellation)
                : new Runs(orderKeys, partitions, cancellation);
    }

    boolean isPaged() {
        return pages != null;
    }

    int size() {
        return pages == null ? rows.size : pages.size();
    }

    BlockCursor newCursor() {
        if (pages == null) {
            return new BlockCursor(rows, null);
        }
        BlockCursor cursor = new BlockCursor(rows.emptyLike(0), pages);
        cursors.add(cursor);
        return cursor;
    }

    /** Adds rows after those here, which must all be of one partition. */
    void append(ColumnarBatch batch, int first, int rowCount) {
        rowsOfFirstPartition = size();
        if (pages == null) {
            rows.appendRange(batch, first, rowCount);
        } else if (rowCount > 0) {
            pages.append(batch, first, rowCount, cursors.size());
            rows.clear();
            rows.appendRange(batch, first + rowCount - 1, 1);
        }
    }

    /** So many rows at least are known to be of the first partition. */
    int rowsOfFirstPartition() {
        return rowsOfFirstPartition;
    }

    /** A block on disk is not used again afterwards. */
    void clear() {
        rows.clear();
        from = 0;
        count = 0;
        if (pages != null) {
            pages.clear();
        }
    }

    /** Moves to the next slice, of at most so many rows and within one page, if there is one. */
    boolean nextSlice(int most) {
        from += count;
        int end = pages == null || from == size() ? size() : pages.endOfPage(from);
        count = Math.min(most, end - from);
        slice++;
        return count > 0;
    }

    /** The partition of each row of the slice. A term that asks for one slice must ask for all. */
    Runs partitions() {
        return partitions.at(this);
    }

    /** Likewise the rows of its partition that the ORDER BY does not tell from it. */
    Runs peers() {
        partitions.at(this);
        return peers.at(this);
    }

    /** Where the partition of a sorted batch's last row starts, as far as that batch goes. */
    int startOfLastPartition(ColumnarBatch batch) {
        int low = 0;
        int high = batch.size - 1;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (samePartition(batch, middle, batch, batch.size - 1)) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }

    /** Whether there are rows here, and a batch starts with another partition than they end with. */
    boolean endsBefore(ColumnarBatch batch) {
        return rows.size > 0 && !samePartition(rows, rows.size - 1, batch, 0);
    }

    private boolean samePartition(ColumnarBatch left, int leftRow, ColumnarBatch right, int rightRow) {
        for (int key : partitionKeys) {
            if (Runs.differ(left.columns[key], leftRow, right.columns[key], rightRow)) {
                return false;
            }
        }
        return true;
    }

    /** The most that a block in memory takes with some more rows, for which its arrays may double. */
    long bytesWith(long moreBytes, int moreRows) {
        // Partitions and peers each mark a row with a byte.
        long marks = 2L * ((long) rows.size + moreRows);
        return Math.max(rows.retainedBytes(), 2 * (RowBytes.used(rows) + moreBytes)) + 2 * marks;
    }

    /** The bytes that working through the slices takes, beside the rows of a block in memory. */
    long readingBytes() {
        long bytes = 8L * (partitions.starts.length + peers.starts.length);
        for (BlockCursor cursor : cursors) {
            bytes += cursor.batch.retainedBytes();
        }
        return bytes;
    }
}
