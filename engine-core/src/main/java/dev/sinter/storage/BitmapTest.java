package dev.sinter.storage;

import dev.sinter.storage.chunk.IntegerChunk;
import dev.sinter.storage.chunk.PackedIntegers;
import dev.sinter.storage.chunk.Selections;

/** Keeps the integers that are in a bitmap. */
final class BitmapTest extends NumberTest {
    private final IntegerSet set;
    private boolean covered;

    BitmapTest(int ordinal, IntegerSet set, boolean advisory) {
        super(ordinal, advisory);
        this.set = set;
    }

    @Override
    Verdict judge() {
        covered = set.min() <= chunk.min && chunk.max <= set.max();
        long span = Math.min(chunk.max, set.max()) - Math.max(chunk.min, set.min());
        if (chunk.max >= set.min() && chunk.min <= set.max() && span > 64L * chunk.rows) {
            // Searching that many bits could cost more than testing the rows.
            return Verdict.SOME;
        }
        if (!set.hasAny(chunk.min, chunk.max, true)) {
            return Verdict.NONE;
        }
        return set.hasAny(chunk.min, chunk.max, false) ? Verdict.SOME : Verdict.ALL;
    }

    @Override
    double cost() {
        return covered ? 2 : 4;
    }

    @Override
    int select(int from, int count, int[] selection) {
        IntegerChunk integers = (IntegerChunk) chunk;
        PackedIntegers values = integers.values;
        if (integers.ascending && !set.hasAny(values.get(from), values.get(from + count - 1), true)) {
            return 0;
        }
        return covered
                ? values.selectBits(from, count, selection, set.bits(), set.min())
                : super.select(from, count, selection);
    }

    @Override
    int refine(int[] selection, int count) {
        if (covered) {
            return ((IntegerChunk) chunk).values.refineBits(selection, count, set.bits(), set.min());
        }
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
