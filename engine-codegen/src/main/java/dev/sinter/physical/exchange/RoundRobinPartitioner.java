package dev.sinter.physical.exchange;

import dev.sinter.vector.ColumnarBatch;

/** Deals rows to the partitions in turn. */
final class RoundRobinPartitioner implements Partitioner {
    private final int count;
    private int next;

    RoundRobinPartitioner(int count) {
        this.count = count;
    }

    @Override
    public void assign(ColumnarBatch page, int[] partitions) {
        for (int row = 0; row < page.size; row++) {
            partitions[row] = next;
            next = next + 1 == count ? 0 : next + 1;
        }
    }
}
