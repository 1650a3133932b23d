package dev.sinter.runtime.sort;

import dev.sinter.context.Cancellation;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.IntVector;
import dev.sinter.vector.LongVector;
import dev.sinter.vector.NestedVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A stable sort of the rows of one batch. It sorts by a 64-bit prefix of the first key, most significant digit first, and
 * then each run of equal prefixes by the next prefix of that key or by the next key.
 */
public final class RowSorter {
    private static final int INSERTION_ROWS = 24;

    /** Up to so many rows, they and a counter for each fit the second-level cache, and one pass all but sorts them. */
    private static final int CACHED_ROWS = 1 << 16;

    /** For more rows, few enough places to write to that each stays in the first-level cache. */
    private static final int UNCACHED_DIGIT_BITS = 10;
    /** Strings that agree in so many prefixes are compared whole. */
    private static final int MAX_DEPTH = 32;

    private static final int TIE_SAMPLES = 32;
    private static final int CHECKED_ROWS = 1 << 12;

    private final SortKeys keys;
    private final Cancellation cancellation;
    private final List<int[]> countsByLevel = new ArrayList<>();
    private int[] rows = {};
    private int[] spareRows = {};
    private long[] prefixes = {};
    private long[] sparePrefixes = {};

    public RowSorter(SortKeys keys, Cancellation cancellation) {
        this.keys = keys;
        this.cancellation = cancellation;
    }

    /** The bytes that this holds once it has sorted so many rows. */
    long bytesFor(int rowCount) {
        return 24L * Math.max(rowCount, rows.length);
    }

    /** The batch's rows in order, in the first places of an array that is valid until the next call. */
    public int[] sort(ColumnarBatch batch) {
        if (rows.length < batch.size) {
            rows = new int[batch.size];
            spareRows = new int[batch.size];
            prefixes = new long[batch.size];
            sparePrefixes = new long[batch.size];
        }
        for (int row = 0; row < batch.size; row++) {
            rows[row] = row;
        }
        sortByKey(batch, 0, batch.size, 0);
        return rows;
    }

    private void sortByKey(ColumnarBatch batch, int from, int to, int key) {
        if (to - from < 2 || key == keys.count()) {
            return;
        }
        ColumnVector column = keys.column(batch, key);
        if (column instanceof NestedVector || key > MAX_DEPTH) {
            mergeSort(batch, from, to, key);
            return;
        }
        boolean[] nulls = column.nulls;
        if (nulls == null) {
            sortByPrefix(batch, from, to, key, 0);
        } else if (keys.order(key).nullsFirst()) {
            int split = moveToFront(nulls, true, from, to);
            sortByKey(batch, from, split, key + 1);
            sortByPrefix(batch, split, to, key, 0);
        } else {
            int split = moveToFront(nulls, false, from, to);
            sortByPrefix(batch, from, split, key, 0);
            sortByKey(batch, split, to, key + 1);
        }
    }

    private void sortByPrefix(ColumnarBatch batch, int from, int to, int key, int depth) {
        if (depth > MAX_DEPTH) {
            mergeSort(batch, from, to, key);
            return;
        }
        ColumnVector column = keys.column(batch, key);
        long flip = keys.order(key).ascending() ? 0 : -1;
        fillPrefixes(column, prefixes, from, to, depth, flip);
        radixSort(from, to, 0);
        boolean integers = column instanceof LongVector || column instanceof IntVector;
        if (integers && key + 1 == keys.count()) {
            return;
        }
        if (integers && hasShortTies(from, to) && keys.column(batch, key + 1).nulls == null) {
            sortDisorderedTies(batch, from, to, key + 1);
            return;
        }
        int end;
        for (int start = from; start < to; start = end) {
            long prefix = prefixes[start];
            end = endOfTie(prefixes, start, to);
            if (end - start > 1) {
                if (SortKeys.isDecisive(column, prefix ^ flip, depth)) {
                    sortByKey(batch, start, end, key + 1);
                } else {
                    sortByPrefix(batch, start, end, key, depth + 1);
                }
            }
        }
    }

    private static int endOfTie(long[] prefixes, int start, int to) {
        int end = start + 1;
        while (end < to && prefixes[end] == prefixes[start]) {
            end++;
        }
        return end;
    }

    /** Whether, by a sample, many rows tie with their neighbour and most of those with only a few. */
    private boolean hasShortTies(int from, int to) {
        int step = (to - from) / TIE_SAMPLES;
        if (step <= INSERTION_ROWS) {
            return false;
        }
        int shortTies = 0;
        for (int i = from; i + step <= to; i += step) {
            shortTies += prefixes[i] == prefixes[i + 1] && prefixes[i] != prefixes[i + INSERTION_ROWS] ? 1 : 0;
        }
        return shortTies > TIE_SAMPLES / 8;
    }

    /**
     * Sorts the runs of equal prefixes by the keys from {@code key} on, the first of which has no NULL. Its prefixes are
     * fetched for all runs at once, and a run that they show to be in order costs no mispredicted branch.
     */
    private void sortDisorderedTies(ColumnarBatch batch, int from, int to, int key) {
        ColumnVector column = keys.column(batch, key);
        boolean integers = column instanceof LongVector || column instanceof IntVector;
        long[] earlier = prefixes;
        long[] later = sparePrefixes;
        fillPrefixes(column, later, from, to, 0, keys.order(key).ascending() ? 0 : -1);
        // Sorting a run overwrites its prefixes.
        int untouched = from;
        for (int i = from + 1; i < to; i++) {
            long changed = earlier[i] ^ earlier[i - 1];
            // One branch on two signs: whether the row starts a run, and whether it rises.
            if ((changed | -changed | SortKeys.lessMask(later[i - 1], later[i])) >= 0) {
                int start = i - 1;
                while (start > untouched && earlier[start - 1] == earlier[i]) {
                    start--;
                }
                int end = endOfTie(earlier, i, to);
                if (integers && end - start <= INSERTION_ROWS) {
                    insertionSort(later, start, end);
                    sortTiesOf(later, batch, start, end, key + 1);
                } else {
                    sortByKey(batch, start, end, key);
                }
                untouched = end;
                i = end;
            }
        }
    }

    private void sortTiesOf(long[] sorted, ColumnarBatch batch, int from, int to, int key) {
        int end;
        for (int start = from; start < to && key < keys.count(); start = end) {
            end = endOfTie(sorted, start, to);
            sortByKey(batch, start, end, key);
        }
    }

    private void fillPrefixes(ColumnVector column, long[] prefixes, int from, int to, int depth, long flip) {
        if (column instanceof LongVector longs) {
            fill(longs.values, prefixes, from, to, flip);
        } else if (column instanceof IntVector ints) {
            fill(ints.values, prefixes, from, to, flip);
        } else if (column instanceof BytesVector strings) {
            fill(strings, depth * SortKeys.PREFIX_BYTES, prefixes, from, to, flip);
        } else {
            for (int i = from; i < to; i++) {
                prefixes[i] = SortKeys.prefix(column, rows[i], depth) ^ flip;
            }
        }
    }

    private void fill(long[] values, long[] prefixes, int from, int to, long flip) {
        for (int i = from; i < to; i++) {
            prefixes[i] = values[rows[i]] ^ flip;
        }
    }

    private void fill(int[] values, long[] prefixes, int from, int to, long flip) {
        for (int i = from; i < to; i++) {
            prefixes[i] = values[rows[i]] ^ flip;
        }
    }

    private void fill(BytesVector strings, int skipped, long[] prefixes, int from, int to, long flip) {
        for (int i = from; i < to; i++) {
            int row = rows[i];
            prefixes[i] =
                    SortKeys.bytesPrefix(strings.data, strings.starts[row] + skipped, strings.lengths[row] - skipped)
                            ^ flip;
        }
    }

    /** Moves the rows whose mark is as wanted before the others, and returns where the others start. */
    private int moveToFront(boolean[] marks, boolean wanted, int from, int to) {
        int front = from;
        int others = 0;
        for (int i = from; i < to; i++) {
            if (marks[rows[i]] == wanted) {
                rows[front++] = rows[i];
            } else {
                spareRows[others++] = rows[i];
            }
        }
        System.arraycopy(spareRows, 0, rows, front, others);
        return front;
    }

    /** Each pass takes the leading bits in which this range's prefixes differ, and as many as the range has rows for. */
    private void radixSort(int from, int to, int level) {
        if (to - from <= INSERTION_ROWS) {
            insertionSort(prefixes, from, to);
            return;
        }
        if (to - from > CHECKED_ROWS) {
            cancellation.check();
        }
        if (isSorted(from, to)) {
            return;
        }
        long min = prefixes[from];
        long max = min;
        for (int i = from; i < to; i++) {
            min = prefixes[i] < min ? prefixes[i] : min;
            max = prefixes[i] > max ? prefixes[i] : max;
        }
        int bits = to - from > CACHED_ROWS ? UNCACHED_DIGIT_BITS : 31 - Integer.numberOfLeadingZeros(to - from);
        int shift = Math.max(0, 64 - Long.numberOfLeadingZeros(max - min) - bits);
        int digits = (int) ((max - min) >>> shift) + 1;
        if (countsByLevel.size() == level) {
            countsByLevel.add(new int[0]);
        }
        if (countsByLevel.get(level).length < digits) {
            countsByLevel.set(level, new int[1 << bits]);
        }
        int[] ends = countsByLevel.get(level);
        distribute(from, to, min, shift, ends, digits);
        if (shift == 0) {
            return;
        }
        // Adjacent small buckets are finished together, as one nearly sorted range.
        int unfinished = from;
        int start = from;
        for (int digit = 0; digit < digits; digit++) {
            if (ends[digit] - start > INSERTION_ROWS) {
                insertionSort(prefixes, unfinished, start);
                radixSort(start, ends[digit], level + 1);
                unfinished = ends[digit];
            }
            start = ends[digit];
        }
        insertionSort(prefixes, unfinished, to);
    }

    private boolean isSorted(int from, int to) {
        for (int i = from + 1; i < to; i++) {
            if (prefixes[i - 1] > prefixes[i]) {
                return false;
            }
        }
        return true;
    }

    private void distribute(int from, int to, long min, int shift, int[] ends, int digits) {
        long[] source = prefixes;
        Arrays.fill(ends, 0, digits, 0);
        for (int i = from; i < to; i++) {
            ends[(int) ((source[i] - min) >>> shift)]++;
        }
        int position = from;
        for (int digit = 0; digit < digits; digit++) {
            int count = ends[digit];
            ends[digit] = position;
            position += count;
        }
        for (int i = from; i < to; i++) {
            int target = ends[(int) ((source[i] - min) >>> shift)]++;
            sparePrefixes[target] = source[i];
            spareRows[target] = rows[i];
        }
        System.arraycopy(sparePrefixes, from, source, from, to - from);
        System.arraycopy(spareRows, from, rows, from, to - from);
    }

    private void insertionSort(long[] prefixes, int from, int to) {
        for (int i = from + 1; i < to; i++) {
            long prefix = prefixes[i];
            if (prefixes[i - 1] <= prefix) {
                continue;
            }
            int row = rows[i];
            int place = i;
            for (; place > from && prefixes[place - 1] > prefix; place--) {
                prefixes[place] = prefixes[place - 1];
                rows[place] = rows[place - 1];
            }
            prefixes[place] = prefix;
            rows[place] = row;
        }
    }

    private void mergeSort(ColumnarBatch batch, int from, int to, int key) {
        if (to - from < 2) {
            return;
        }
        int middle = (from + to) >>> 1;
        mergeSort(batch, from, middle, key);
        mergeSort(batch, middle, to, key);
        cancellation.check();
        System.arraycopy(rows, from, spareRows, from, middle - from);
        int right = middle;
        for (int left = from, target = from; left < middle; target++) {
            boolean takeRight = right < to && keys.compare(batch, rows[right], batch, spareRows[left], key) < 0;
            rows[target] = takeRight ? rows[right++] : spareRows[left++];
        }
    }
}
