package dev.sinter.storage;

import dev.sinter.storage.chunk.Chunk;
import dev.sinter.storage.chunk.NumberChunk;

/** A test on the keys of one column of numbers or codes. */
abstract class NumberFilter extends ChunkFilter {
    private final int ordinal;
    private long[] keys = {};

    /** Set by {@link #bind(Chunk[])}, which comes before every other call. */
    @SuppressWarnings("NullAway.Init")
    NumberChunk chunk;

    NumberFilter(int ordinal, boolean advisory) {
        super(advisory);
        this.ordinal = ordinal;
    }

    @Override
    final Verdict bind(Chunk[] chunks) {
        chunk = (NumberChunk) chunks[ordinal];
        return judge();
    }

    /** Prepares for {@link #chunk}. */
    abstract Verdict judge();

    /** The keys of the selected rows. */
    final long[] keys(int[] selection, int count) {
        keys = withRoom(keys, count);
        chunk.keys(selection, count, keys);
        return keys;
    }
}
