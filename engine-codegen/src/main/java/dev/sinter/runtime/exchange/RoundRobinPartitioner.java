package dev.sinter.runtime.exchange;

import dev.sinter.vector.ColumnarBatch;

/** Deals rows to the partitions in turn. */
public final class RoundRobinPartitioner implements Partitioner {
    private final int count;
    private int next;

    public RoundRobinPartitioner(int count) {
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
