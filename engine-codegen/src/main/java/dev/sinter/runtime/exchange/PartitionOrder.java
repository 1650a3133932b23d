package dev.sinter.runtime.exchange;

import dev.sinter.vector.ColumnarBatch;

/** One worker's counting sort of the rows of a page by their partitions. It is stable. */
final class PartitionOrder {
    private final Partitioner partitioner;
    private final int partitions;
    private int[] assigned = {};
    private int[] rows = {};

    PartitionOrder(Partitioner partitioner, int partitions) {
        this.partitioner = partitioner;
        this.partitions = partitions;
    }

    /** Sorts a page, and returns where in {@link #rows()} each partition starts, and then where the last one ends. */
    int[] of(ColumnarBatch page) {
        if (assigned.length < page.size) {
            assigned = new int[page.size];
            rows = new int[page.size];
        }
        partitioner.assign(page, assigned);
        int[] starts = count(page.size);
        for (int partition = 0; partition < partitions; partition++) {
            starts[partition + 1] += starts[partition];
        }
        place(page.size, starts.clone());
        return starts;
    }

    int[] rows() {
        return rows;
    }

    private int[] count(int size) {
        int[] counts = new int[partitions + 1];
        for (int row = 0; row < size; row++) {
            counts[assigned[row] + 1]++;
        }
        return counts;
    }

    private void place(int size, int[] next) {
        for (int row = 0; row < size; row++) {
            rows[next[assigned[row]]++] = row;
        }
    }
}
