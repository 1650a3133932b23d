package dev.sinter.physical.window;

import dev.sinter.context.Cancellation;
import dev.sinter.types.DataType;
import dev.sinter.vector.ColumnarBatch;
import java.util.List;

/** The sorted rows of some whole partitions, which are worked through a slice at a time. */
final class PartitionBlock {
    /** Enough for a batch of small partitions and the one that was left over from the batch before. */
    private static final int SLICE_ROWS = 2 * ColumnarBatch.ROWS;

    final ColumnarBatch rows;

    /** The first row of the current slice. */
    int from;

    /** The number of rows in the current slice. */
    int count;

    /** Tells the slices apart, so that what several terms need is worked out once for each. */
    long slice;

    private final int[] partitionKeys;
    private final Runs partitions;
    private final Runs peers;

    PartitionBlock(List<DataType> types, int[] partitionKeys, int[] orderKeys, Cancellation cancellation) {
        this.rows = ColumnarBatch.of(types, 0);
        this.partitionKeys = partitionKeys;
        this.partitions = new Runs(partitionKeys, null, cancellation);
        this.peers = new Runs(orderKeys, partitions, cancellation);
    }

    void clear() {
        rows.clear();
        from = 0;
        count = 0;
    }

    /** Moves to the next slice, if there is one. */
    boolean nextSlice() {
        from += count;
        count = Math.min(SLICE_ROWS, rows.size - from);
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

    long retainedBytes() {
        return rows.retainedBytes() + partitions.retainedBytes() + peers.retainedBytes();
    }
}
