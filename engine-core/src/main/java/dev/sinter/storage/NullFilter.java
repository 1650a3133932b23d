package dev.sinter.storage;

import dev.sinter.storage.chunk.Chunk;
import dev.sinter.storage.chunk.Selections;

/** Keeps a column's NULLs, or its other rows. */
final class NullFilter extends ChunkFilter {
    private final int ordinal;
    private final boolean wantsNull;
    private long[] validity = {};

    NullFilter(int ordinal, boolean wantsNull) {
        super(false);
        this.ordinal = ordinal;
        this.wantsNull = wantsNull;
    }

    @Override
    Verdict bind(Chunk[] chunks) {
        Chunk chunk = chunks[ordinal];
        if (chunk.validity == null || chunk.nullCount == chunk.rows) {
            return (chunk.nullCount > 0) == wantsNull ? Verdict.ALL : Verdict.NONE;
        }
        validity = chunk.validity;
        return Verdict.SOME;
    }

    @Override
    protected double cost() {
        return 0.1;
    }

    @Override
    int refine(int[] selection, int count) {
        return Selections.refine(selection, count, validity, wantsNull ? 1 : 0);
    }

    @Override
    boolean canMask() {
        return true;
    }

    @Override
    void mask(int from, int words, long[] mask) {
        Selections.retain(mask, words, from, validity, wantsNull ? -1 : 0);
    }
}
