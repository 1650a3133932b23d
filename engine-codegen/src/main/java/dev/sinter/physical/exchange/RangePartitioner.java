package dev.sinter.physical.exchange;

import dev.sinter.context.Cancellation;
import dev.sinter.physical.sort.RowSorter;
import dev.sinter.physical.sort.SortKeys;
import dev.sinter.vector.ColumnarBatch;
import java.util.List;
import java.util.SplittableRandom;

/** Partitions by a binary search among bounds that a sample has given, on the first key's prefix as far as it decides. */
final class RangePartitioner implements Partitioner {
    private static final int SAMPLES_PER_PARTITION = 32;

    private final SortKeys keys;
    private final ColumnarBatch bounds;
    private final long[] boundPrefixes;
    private long[] prefixes = {};

    RangePartitioner(SortKeys keys, ColumnarBatch bounds) {
        this.keys = keys;
        this.bounds = bounds;
        this.boundPrefixes = new long[bounds.size];
        keys.leadingPrefixes(bounds, boundPrefixes);
    }

    /** One row fewer than there are partitions, in order, which cut the rows into about equal parts. */
    static ColumnarBatch sampleBounds(List<ColumnarBatch> pages, long rows, SortKeys keys, int partitions, Cancellation cancellation) {
        ColumnarBatch sample = pages.get(0).emptyLike(0);
        long stride = Math.max(1, rows / ((long) partitions * SAMPLES_PER_PARTITION));
        SplittableRandom random = new SplittableRandom(rows);
        long position = 0;
        for (ColumnarBatch page : pages) {
            for (; position < page.size; position += 1 + random.nextLong(2 * stride - 1)) {
                sample.appendRange(page, (int) position, 1);
            }
            position -= page.size;
        }
        int[] order = new RowSorter(keys, cancellation).sort(sample);
        ColumnarBatch bounds = sample.emptyLike(partitions);
        for (int i = 1; i < partitions; i++) {
            bounds.appendRange(sample, order[(int) ((long) i * sample.size / partitions)], 1);
        }
        return bounds;
    }

    /** The number of partitions is a power of two, so that the search takes the same steps for every row. */
    @Override
    public void assign(ColumnarBatch page, int[] partitions) {
        if (prefixes.length < page.size) {
            prefixes = new long[page.size];
        }
        keys.leadingPrefixes(page, prefixes);
        int firstStep = (bounds.size + 1) / 2;
        for (int row = 0; row < page.size; row++) {
            long prefix = prefixes[row];
            int below = 0;
            for (int step = firstStep; step > 0; step >>= 1) {
                long bound = boundPrefixes[below + step - 1];
                if (bound == prefix) {
                    below += keys.compare(bounds, below + step - 1, page, row, 0) < 0 ? step : 0;
                } else {
                    below += bound < prefix ? step : 0;
                }
            }
            partitions[row] = below;
        }
    }
}
