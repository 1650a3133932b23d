package dev.sinter.physical.exchange;

import dev.sinter.context.Cancellation;
import dev.sinter.physical.sort.RowSorter;
import dev.sinter.physical.sort.SortKeys;
import dev.sinter.vector.ColumnarBatch;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** Partitions by a binary search among bounds that a sample has given, on the first key's prefix as far as it decides. */
final class RangePartitioner implements Partitioner {
    private static final int SAMPLES_PER_PARTITION = 32;

    private final SortKeys keys;
    private final ColumnarBatch bounds;
    private final long[] boundPrefixes;

    /** For each bound, the first later one with another prefix. */
    private final int[] tieEnds;

    private long[] prefixes = {};

    RangePartitioner(SortKeys keys, ColumnarBatch bounds) {
        this.keys = keys;
        this.bounds = bounds;
        this.boundPrefixes = new long[bounds.size];
        keys.leadingPrefixes(bounds, boundPrefixes);
        this.tieEnds = new int[bounds.size];
        for (int i = bounds.size - 1; i >= 0; i--) {
            tieEnds[i] = i + 1 < bounds.size && boundPrefixes[i + 1] == boundPrefixes[i] ? tieEnds[i + 1] : i + 1;
        }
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
        Arrays.fill(partitions, 0, page.size, 0);
        for (int step = (bounds.size + 1) / 2; step > 0; step >>= 1) {
            narrow(partitions, page.size, step);
        }
        for (int row = 0; row < page.size; row++) {
            int below = partitions[row];
            if (below < bounds.size && boundPrefixes[below] == prefixes[row]) {
                partitions[row] = searchTies(page, row, below);
            }
        }
    }

    /** One step of every row's search. No row waits for another, and none branches. */
    private void narrow(int[] below, int size, int step) {
        for (int row = 0; row < size; row++) {
            long bound = boundPrefixes[below[row] + step - 1];
            below[row] += step & (int) SortKeys.lessMask(bound, prefixes[row]);
        }
    }

    /** The number of bounds before a row, given the first of those whose prefix is the row's. */
    private int searchTies(ColumnarBatch page, int row, int firstTie) {
        int low = firstTie;
        int high = tieEnds[firstTie];
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (keys.compare(bounds, middle, page, row, 0) < 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
