package dev.sinter.runtime.join;

import dev.sinter.context.Cancellation;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.Ordering;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Finds, among the build rows of one packed key, those whose range overlaps another: {@code low <= other high} and
 * {@code high >= other low}. Each key's rows are sorted by their lows, so the search ends at the first low that is too great.
 * It starts at the first row whose high is great enough, and a tree of maxima skips the later ones that fall short. So
 * each answer takes logarithmic time, however the ranges overlap. Workers share it, since a search keeps no state.
 */
final class RangeIndex {
    /** The most that it takes while it is built. */
    static final int BYTES_PER_ROW = 52;

    /** Rows of a key that are tried in turn as quickly as the index is searched, if they lie side by side in the table. */
    private static final int FEW_ROWS = 48;
    /** How many of those a row that lies elsewhere is worth. */
    private static final int FAR_ROW = 8;

    private static final int BLOCK_BITS = 3;
    private static final int POLL_MASK = 0xFFFF;

    private final Cancellation cancellation;
    /** By id, each row's place in the order. */
    private final int[] places;
    /** By the id of a key's first row in the table, the place where the key's rows start. */
    private final int[] starts;

    // By place: the row's id, the end of its key's rows, its range, and the greatest high of its key so far.
    private final int[] ids;
    private final int[] ends;
    private long[] lows = {};
    private long[] highs = {};
    private long[] reaches = {};

    /** The greatest high under each node of a binary tree, whose leaves are blocks of places. Spare leaves are infinite. */
    private long[] tree = {};

    /** Only if all rows have one key. */
    private @Nullable Directory directory;

    private RangeIndex(KeyColumn packedKeys, Cancellation cancellation) {
        this.cancellation = cancellation;
        places = new int[packedKeys.ids()];
        starts = new int[places.length];
        ids = new int[(int) packedKeys.count()];
        ends = new int[ids.length];
    }

    static long bytesFor(KeyColumn packedKeys) {
        return (BYTES_PER_ROW - 8) * packedKeys.count() + 8L * packedKeys.ids();
    }

    /** The index of two columns of longs without NULLs, or null if it would not repay its cost. */
    static @Nullable RangeIndex of(
            KeyColumn packedKeys,
            RowIndex byKey,
            ColumnVector[] lows,
            ColumnVector[] highs,
            MemoryBudget.Reservation memory,
            Cancellation cancellation) {
        if (byKey.isUnique()) {
            return null;
        }
        memory.grow(bytesFor(packedKeys));
        RangeIndex index = new RangeIndex(packedKeys, cancellation);
        if (index.group(packedKeys.vectors(), byKey) < (double) FEW_ROWS * packedKeys.count()) {
            memory.grow(-bytesFor(packedKeys));
            return null;
        }
        index.sort(lows);
        index.measure(highs);
        if (index.ids.length > 0 && index.ends[0] == index.ids.length) {
            index.directory = new Directory(index.reaches);
        }
        return index;
    }

    /** The id of the first row that overlaps a range, of the key whose first row in the table is given; or -1. */
    int first(int head, long low, long high) {
        int place;
        int count;
        if (directory == null) {
            place = starts[head];
            count = ends[place] - place;
        } else {
            int part = directory.partOf(low);
            place = directory.firstPlaces[part];
            count = directory.firstPlaces[part + 1] - place + 1;
        }
        for (; count > 1; count -= count >>> 1) {
            int half = count >>> 1;
            place += half & -Ordering.less(reaches[place + half - 1], low);
        }
        return highs[place] >= low && lows[place] <= high ? ids[place] : -1;
    }

    /** The id of the next such row after this one, or -1. */
    int next(int row, long low, long high) {
        int place = places[row];
        int end = directory == null ? ends[place] : ids.length;
        place++;
        while (place < end && lows[place] <= high) {
            if (highs[place] >= low) {
                return ids[place];
            }
            place++;
            if (place % (1 << BLOCK_BITS) == 0) {
                place = firstBlockReaching(place >>> BLOCK_BITS, low) << BLOCK_BITS;
            }
        }
        return -1;
    }

    private int firstBlockReaching(int block, long low) {
        int leaves = tree.length / 2;
        int node = leaves + block;
        while (tree[node] < low) {
            node = (node >>> Integer.numberOfTrailingZeros(~node)) + 1;
        }
        while (node < leaves) {
            node = 2 * node + Ordering.less(tree[2 * node], low);
        }
        return node - leaves;
    }

    /** Puts each key's rows side by side, and returns the cost of trying all of its key's rows once for each row. */
    private double group(ColumnVector[] keys, RowIndex byKey) {
        Arrays.fill(places, -1);
        double cost = 0;
        int place = 0;
        for (int page = 0; page < keys.length; page++) {
            cancellation.check();
            for (int row = 0; row < keys[page].size; row++) {
                int id = (page << JoinIndex.PAGE_BITS) + row;
                if (places[id] < 0 && !keys[page].isNull(row)) {
                    starts[id] = place;
                    place = list(id, byKey, place);
                    cost += (double) (place - starts[id]) * costOfTrying(starts[id], place);
                }
            }
        }
        return cost;
    }

    private long costOfTrying(int start, int end) {
        long cost = 1;
        for (int place = start + 1; place < end; place++) {
            cost += ids[place] == ids[place - 1] + 1 ? 1 : FAR_ROW;
        }
        return cost;
    }

    private int list(int head, RowIndex byKey, int start) {
        int place = start;
        for (int id = head; id >= 0; id = byKey.next(id)) {
            poll(place);
            places[id] = place;
            ids[place++] = id;
        }
        Arrays.fill(ends, start, place, place);
        return place;
    }

    private long[] gather(ColumnVector[] column) {
        long[] values = new long[ids.length];
        for (int place = 0; place < ids.length; place++) {
            poll(place);
            int id = ids[place];
            values[place] = KeyColumn.valueAt(column[id >>> JoinIndex.PAGE_BITS], id & (JoinIndex.PAGE_ROWS - 1));
        }
        return values;
    }

    private void sort(ColumnVector[] column) {
        lows = gather(column);
        reaches = new long[ids.length];
        int[] spareIds = new int[ids.length];
        for (int start = 0; start < ids.length; start = ends[start]) {
            sort(start, ends[start], reaches, spareIds);
        }
    }

    /** A stable merge sort, which only looks at rows that are in order already. */
    private void sort(int from, int to, long[] spareLows, int[] spareIds) {
        if (to - from < 2) {
            return;
        }
        int middle = (from + to) >>> 1;
        sort(from, middle, spareLows, spareIds);
        sort(middle, to, spareLows, spareIds);
        poll(middle);
        if (lows[middle - 1] <= lows[middle]) {
            return;
        }
        System.arraycopy(lows, from, spareLows, from, middle - from);
        System.arraycopy(ids, from, spareIds, from, middle - from);
        for (int left = from, right = middle, place = from; left < middle; place++) {
            poll(place);
            boolean takesRight = right < to && lows[right] < spareLows[left];
            lows[place] = takesRight ? lows[right] : spareLows[left];
            ids[place] = takesRight ? ids[right++] : spareIds[left++];
        }
    }

    private void measure(ColumnVector[] column) {
        highs = gather(column);
        int blocks = ((ids.length - 1) >> BLOCK_BITS) + 1;
        int leaves = 2 * Integer.highestOneBit(Math.max(1, blocks));
        tree = new long[2 * leaves];
        Arrays.fill(tree, leaves, leaves + blocks, Long.MIN_VALUE);
        Arrays.fill(tree, leaves + blocks, tree.length, Long.MAX_VALUE);
        for (int place = 0; place < ids.length; place++) {
            poll(place);
            places[ids[place]] = place;
            boolean opens = place == 0 || ends[place - 1] == place;
            reaches[place] = opens ? highs[place] : Math.max(reaches[place - 1], highs[place]);
            int leaf = leaves + (place >>> BLOCK_BITS);
            tree[leaf] = Math.max(tree[leaf], highs[place]);
        }
        for (int node = leaves - 1; node > 0; node--) {
            tree[node] = Math.max(tree[2 * node], tree[2 * node + 1]);
        }
    }

    private void poll(int place) {
        if ((place & POLL_MASK) == 0) {
            cancellation.check();
        }
    }

    /** Cuts rising values into parts of equal width, so that a search among evenly spread ones has few steps left. */
    private static final class Directory {
        /** One value in so many, at either end, may be an outlier such as an open end, and is left to the outermost part. */
        private static final int OUTLIERS = 64;

        /** For each part, and one more, the first place whose value is in it or beyond; or else the last place. */
        final int[] firstPlaces;

        private final long min;
        private final long max;
        private final int shift;

        Directory(long[] rising) {
            int last = rising.length - 1;
            int finite = last;
            while (finite > 0 && rising[finite] == Long.MAX_VALUE) {
                finite--;
            }
            min = rising[finite / OUTLIERS];
            max = rising[finite - finite / OUTLIERS];
            shift = Math.max(0, Long.numberOfLeadingZeros(finite | 2) + 1 - Long.numberOfLeadingZeros(max - min));
            firstPlaces = new int[partOf(max) + 2];
            for (int part = 1, place = 0; part < firstPlaces.length; part++) {
                while (place < last && partOf(rising[place]) < part) {
                    place++;
                }
                firstPlaces[part] = place;
            }
        }

        int partOf(long value) {
            return (int) ((Math.max(min, Math.min(max, value)) - min) >>> shift);
        }
    }
}
