package dev.sinter.storage;

import dev.sinter.storage.chunk.IntegerChunk;
import dev.sinter.storage.chunk.PackedIntegers;
import dev.sinter.storage.chunk.RunIndex;
import dev.sinter.storage.chunk.Selections;
import dev.sinter.vector.Apart;
import java.util.Arrays;

/** Keeps the integers that are in a bitmap, in the way that is cheapest for each chunk. */
final class BitmapFilter extends NumberFilter implements Runnable {
    private static final double LOOK_UP_CYCLES = 2.5;
    private static final int MAX_GAPS = 5;

    /** Finding the rows of a value through a {@link RunIndex} costs as much as looking so many rows up. */
    private static final int ROWS_PER_RUN = 5;

    private enum Way {
        /** The chunk's index has given the mask of all its rows that pass. */
        ROWS,
        /** The members are one range with few gaps, and each of those is tested several rows at a time. */
        RANGES,
        LOOK_UP,
        /** Some values lie outside the bitmap. */
        CHECKED_LOOK_UP
    }

    private final Runnable chooseWay = this;
    private final IntegerSet set;
    private Way way = Way.CHECKED_LOOK_UP;
    private double cycles;
    private long[] found = {};
    private long[] rows = {};

    /** The first and the last member of each run of members that lies within the chunk's bounds. */
    private final long[] edges = new long[2 * (MAX_GAPS + 1)];

    private int edgeCount;

    BitmapFilter(int ordinal, IntegerSet set, boolean advisory) {
        super(ordinal, advisory);
        this.set = set;
    }

    @Override
    Verdict judge() {
        boolean covered = set.min() <= chunk.min && chunk.max <= set.max();
        way = covered ? Way.LOOK_UP : Way.CHECKED_LOOK_UP;
        cycles = covered ? LOOK_UP_CYCLES : 6;
        long span = Math.min(chunk.max, set.max()) - Math.max(chunk.min, set.min());
        if (chunk.max >= set.min() && chunk.min <= set.max() && span > 64L * chunk.rows) {
            // Searching that many bits could cost more than testing the rows.
            return Verdict.SOME;
        }
        if (!set.hasAny(chunk.min, chunk.max, true)) {
            return Verdict.NONE;
        }
        if (!set.hasAny(chunk.min, chunk.max, false)) {
            return Verdict.ALL;
        }
        if (covered) {
            Apart.run(chooseWay);
        }
        return Verdict.SOME;
    }

    /** Looks for a cheaper way than a look-up for each row. */
    @Override
    public void run() {
        RunIndex runs = ((IntegerChunk) chunk).runs;
        if (runs == null || !findRows(runs)) {
            findRanges();
        }
    }

    private boolean findRows(RunIndex runs) {
        if (found.length < runs.words()) {
            found = new long[2 * runs.words()];
        }
        if (runs.intersect(set.bits(), set.min(), found) > chunk.rows / ROWS_PER_RUN) {
            return false;
        }
        if (rows.length <= Selections.words(chunk.rows)) {
            rows = new long[Selections.words(chunk.rows) + 1];
        }
        runs.rowsOf(found, rows);
        way = Way.ROWS;
        cycles = 0.1;
        return true;
    }

    private void findRanges() {
        int last = (int) (chunk.max - set.min());
        int start = set.nextBit((int) (chunk.min - set.min()), last, true);
        for (edgeCount = 0; start >= 0 && edgeCount < edges.length; edgeCount += 2) {
            int gap = set.nextBit(start, last, false);
            edges[edgeCount] = set.min() + start;
            edges[edgeCount + 1] = set.min() + (gap < 0 ? last : gap - 1);
            start = gap < 0 ? -1 : set.nextBit(gap, last, true);
        }
        double all = (edgeCount * 0.5 - (trimsEnds() ? 0 : 1)) * values().rangeCycles();
        if (start < 0 && all < cycles) {
            way = Way.RANGES;
            cycles = all;
        }
    }

    private boolean trimsEnds() {
        return edges[0] > chunk.min || edges[edgeCount - 1] < chunk.max;
    }

    private PackedIntegers values() {
        return ((IntegerChunk) chunk).values;
    }

    @Override
    protected double cost() {
        return cycles;
    }

    @Override
    boolean canMask() {
        return way != Way.CHECKED_LOOK_UP;
    }

    @Override
    void mask(int from, int words, long[] mask) {
        PackedIntegers values = values();
        int last = Math.min(chunk.rows, from + 64 * words) - 1;
        if (way == Way.ROWS) {
            Selections.retain(mask, words, from, rows, 0);
        } else if (way == Way.RANGES) {
            if (trimsEnds()) {
                values.maskRange(from, words, mask, edges[0], edges[edgeCount - 1], 0);
            }
            for (int edge = 2; edge < edgeCount; edge += 2) {
                values.maskRange(from, words, mask, edges[edge - 1] + 1, edges[edge] - 1, -1);
            }
        } else if (((IntegerChunk) chunk).ascending && !set.hasAny(values.get(from), values.get(last), true)) {
            Arrays.fill(mask, 0);
        } else {
            values.maskBits(from, words, mask, set.bits(), set.min());
        }
    }

    @Override
    int refine(int[] selection, int count) {
        if (way == Way.ROWS) {
            return Selections.refine(selection, count, rows, 0);
        }
        return way == Way.CHECKED_LOOK_UP
                ? refineChecked(selection, count)
                : values().refineBits(selection, count, set.bits(), set.min());
    }

    private int refineChecked(int[] selection, int count) {
        long[] keys = keys(selection, count);
        long[] bits = set.bits();
        long min = set.min();
        long span = set.max() - min;
        int outside = set.outside() ? 1 : 0;
        int kept = 0;
        for (int i = 0; i < count; i++) {
            long distance = keys[i] - min;
            int inside = -Selections.atMost(distance, span);
            int bit = (int) distance & inside;
            selection[kept & (selection.length - 1)] = selection[i];
            kept += ((int) (bits[bit >>> 6] >>> bit) & inside & 1) | (outside & ~inside);
        }
        return kept;
    }
}
