package dev.sinter.runtime.exchange;

import dev.sinter.context.Cancellation;
import dev.sinter.runtime.sort.RowSorter;
import dev.sinter.runtime.sort.SortKeys;
import dev.sinter.runtime.sort.SortedBounds;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.RowBytes;
import dev.sinter.vector.Value;
import java.util.SplittableRandom;

/**
 * Partitions by bounds that a sample has given. The span of the first key's prefixes is cut into equal cells, so that only a
 * row whose cell holds a bound takes a binary search.
 */
public final class RangePartitioner implements Partitioner {
    private static final int SAMPLES_PER_PARTITION = 32;
    private static final int BOUND_BYTES = 1 << 11;
    private static final int CELL_BITS = 13;

    private final SortKeys keys;
    private final SortedBounds bounds;
    private final long least;
    private final long greatest;
    private final int shift;

    /** For each cell, the number of bounds in the cells before it. */
    private final int[] boundsBefore = new int[(1 << CELL_BITS) + 1];

    private long[] prefixes = {};

    public RangePartitioner(SortKeys keys, ColumnarBatch bounds) {
        this.keys = keys;
        this.bounds = new SortedBounds(keys, bounds);
        long[] boundPrefixes = this.bounds.leadingPrefixes();
        // The least and the greatest long are the prefixes of NULL, and would stretch the cells.
        int first = 0;
        int last = boundPrefixes.length - 1;
        while (first <= last && boundPrefixes[first] == Long.MIN_VALUE) {
            first++;
        }
        while (first <= last && boundPrefixes[last] == Long.MAX_VALUE) {
            last--;
        }
        this.least = first > last ? 0 : boundPrefixes[first];
        this.greatest = first > last ? 0 : boundPrefixes[last];

        this.shift = Math.max(0, 64 - Long.numberOfLeadingZeros(greatest - least) - CELL_BITS);
        for (long prefix : boundPrefixes) {
            boundsBefore[cellOf(prefix) + 1]++;
        }
        for (int cell = 1; cell < boundsBefore.length; cell++) {
            boundsBefore[cell] += boundsBefore[cell - 1];
        }
    }

    /** One row fewer than there are partitions, in order, which cut the rows into about equal parts. */
    public static ColumnarBatch sampleBounds(
            PartitionedPages pages, long mostSamples, SortKeys keys, int partitions, Cancellation cancellation) {
        ColumnarBatch sample = pages.page(0).emptyLike(0);
        long rows = pages.rows(0, 1);
        long stride = Math.max(1, rows / Math.min(mostSamples, (long) partitions * SAMPLES_PER_PARTITION));
        SplittableRandom random = new SplittableRandom(rows);
        long position = 0;
        for (int index = 0; index < pages.pageCount(); index++) {
            ColumnarBatch page = pages.page(index);
            for (; position < page.size; position += 1 + random.nextLong(2 * stride - 1)) {
                appendKeys(page, (int) position, keys, sample);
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

    /** A bound need not be a row of the input, so it has only the keys, and of long ones only the start. */
    private static void appendKeys(ColumnarBatch page, int row, SortKeys keys, ColumnarBatch sample) {
        Value value = new Value();
        int room = BOUND_BYTES;
        for (int key = 0; key < keys.count(); key++) {
            ColumnVector source = keys.column(page, key);
            ColumnVector target = keys.column(sample, key);
            long bytes = RowBytes.contentBytes(source, row);
            // A column may be a key twice.
            if (target.size == sample.size && (bytes <= room || source instanceof BytesVector)) {
                source.read(row, value).length = (int) Math.min(bytes, room);
                target.append(value);
                room -= value.length;
            }
        }
        for (ColumnVector column : sample.columns) {
            if (column.size == sample.size) {
                column.appendNull();
            }
        }
        sample.size++;
    }

    @Override
    public void assign(ColumnarBatch page, int[] partitions) {
        if (prefixes.length < page.size) {
            prefixes = new long[page.size];
        }
        keys.leadingPrefixes(page, prefixes);
        for (int row = 0; row < page.size; row++) {
            int cell = cellOf(prefixes[row]);
            int low = boundsBefore[cell];
            int high = boundsBefore[cell + 1];
            partitions[row] = low == high ? low : bounds.countBefore(page, row, prefixes[row], low, high);
        }
    }

    private int cellOf(long prefix) {
        long inside = Math.min(Math.max(prefix, least), greatest);
        return (int) ((inside - least) >>> shift);
    }
}
