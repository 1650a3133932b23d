package dev.sinter.storage;

import dev.sinter.storage.chunk.IntegerChunk;
import dev.sinter.storage.chunk.PackedIntegers;
import dev.sinter.storage.chunk.Selections;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Keeps the integers that are in a bitmap. */
final class BitmapFilter extends NumberFilter {
    private final IntegerSet set;

    /** The set's {@link IntegerSet#flags}, if it is small enough for them to pay. */
    private final byte @Nullable [] flags;

    private boolean covered;

    BitmapFilter(int ordinal, IntegerSet set, byte @Nullable [] flags, boolean advisory) {
        super(ordinal, advisory);
        this.set = set;
        this.flags = flags;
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
    protected double cost() {
        return covered ? 2 : 6;
    }

    @Override
    boolean canMask() {
        return covered;
    }

    @Override
    void mask(int from, int words, long[] mask) {
        IntegerChunk integers = (IntegerChunk) chunk;
        PackedIntegers values = integers.values;
        int last = Math.min(chunk.rows, from + 64 * words) - 1;
        if (integers.ascending && !set.hasAny(values.get(from), values.get(last), true)) {
            Arrays.fill(mask, 0);
        } else if (flags != null) {
            values.maskFlags(from, words, mask, flags, set.min());
        } else {
            values.maskBits(from, words, mask, set.bits(), set.min());
        }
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
