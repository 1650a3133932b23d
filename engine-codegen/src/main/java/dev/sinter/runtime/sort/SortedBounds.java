package dev.sinter.runtime.sort;

import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.NestedVector;

/**
 * Some rows in order, among which others are placed by their prefixes. Bounds that share a prefix form a node, which is
 * searched by the next prefix of that key, or by the next key: a trie. So {@code /news/sport/item-7} is told from its
 * neighbours by a few comparisons of longs, and none of its bytes is read twice. Immutable.
 */
public final class SortedBounds {
    /** Rows that agree in so many prefixes are compared whole. */
    private static final int MAX_LEVEL = 16;

    private final SortKeys keys;
    private final ColumnarBatch bounds;

    /** By level and bound, its prefix. */
    private final long[][] prefixes;

    /** By level, for the first of the bounds that share all prefixes so far, the end of them. */
    private final int[][] tieEnds;

    public SortedBounds(SortKeys keys, ColumnarBatch bounds) {
        this.keys = keys;
        this.bounds = bounds;
        this.prefixes = new long[MAX_LEVEL][bounds.size];
        this.tieEnds = new int[MAX_LEVEL][bounds.size];
        index(0, bounds.size, 0, 0, 0);
    }

    /** Each bound's {@link SortKeys#leadingPrefixes leading prefix}. The array must not be changed. */
    public long[] leadingPrefixes() {
        return prefixes[0];
    }

    /** The number of bounds before a row that has this leading prefix, which is known to be in a range. */
    public int countBefore(ColumnarBatch batch, int row, long leading, int from, int to) {
        long prefix = leading;
        int low = from;
        int high = to;
        int key = 0;
        int depth = 0;
        for (int level = 0; ; level++) {
            long[] node = prefixes[level];
            low = firstNotBelow(node, prefix, low, high);
            if (low == high || node[low] != prefix) {
                return low;
            }
            high = tieEnds[level][low];
            if (isLeaf(batch, key, prefix, level)) {
                return compareWhole(batch, row, low, high);
            }
            if (!keys.isDecisive(batch, key, prefix, depth)) {
                depth++;
            } else if (++key == keys.count()) {
                return low;
            } else {
                depth = 0;
            }
            prefix = keys.prefix(batch, row, key, depth);
        }
    }

    private void index(int from, int to, int level, int key, int depth) {
        long[] node = prefixes[level];
        for (int bound = from; bound < to; bound++) {
            node[bound] = keys.prefix(bounds, bound, key, depth);
        }
        int end;
        for (int start = from; start < to; start = end) {
            end = start + 1;
            while (end < to && node[end] == node[start]) {
                end++;
            }
            tieEnds[level][start] = end;
            if (isLeaf(bounds, key, node[start], level)) {
                continue;
            }
            if (!keys.isDecisive(bounds, key, node[start], depth)) {
                index(start, end, level + 1, key, depth + 1);
            } else if (key + 1 < keys.count()) {
                index(start, end, level + 1, key + 1, 0);
            }
        }
    }

    /** The least and the greatest prefix may be those of NULL as well as of a value, and nested values have none. */
    private boolean isLeaf(ColumnarBatch batch, int key, long prefix, int level) {
        ColumnVector column = keys.column(batch, key);
        return prefix == Long.MIN_VALUE
                || prefix == Long.MAX_VALUE
                || column instanceof NestedVector
                || level + 1 == MAX_LEVEL;
    }

    private static int firstNotBelow(long[] sorted, long value, int from, int to) {
        int low = from;
        for (int count = to - from; count > 0; count >>>= 1) {
            int below = (int) SortKeys.lessMask(sorted[low + (count >>> 1)], value);
            low += (count - (count >>> 1)) & below;
        }
        return low;
    }

    private int compareWhole(ColumnarBatch batch, int row, int from, int to) {
        int low = from;
        int high = to;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (keys.compare(bounds, middle, batch, row, 0) < 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
