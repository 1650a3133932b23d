package dev.sinter.storage;

import dev.sinter.storage.chunk.Chunk;
import dev.sinter.storage.chunk.IntegerChunk;
import dev.sinter.storage.chunk.NumberChunk;
import dev.sinter.storage.chunk.StringChunk;
import java.util.List;

/**
 * What a column's chunks know of themselves, taken together. It covers deleted rows too, since filters meet them, and it
 * stays true when rows are dropped.
 *
 * @param min no key is less; it is above {@code max} if there is no key
 * @param max no key is greater
 * @param numbers whether every chunk has keys
 * @param ascending whether no row is NULL or less than the one before it
 * @param strictlyAscending whether they also all differ
 * @param plain whether some chunk may hold strings that are not coded
 */
record ChunkSummary(long min, long max, boolean numbers, boolean ascending, boolean strictlyAscending, boolean plain) {
    static final ChunkSummary NONE = new ChunkSummary(Long.MAX_VALUE, Long.MIN_VALUE, true, true, true, false);

    /** These chunks, followed by those of a column in some groups. */
    ChunkSummary plus(List<RowGroup> groups, int ordinal) {
        ChunkSummary summary = this;
        for (int i = 0; i < groups.size(); i++) {
            summary = summary.plus(groups.get(i).chunks()[ordinal]);
        }
        return summary;
    }

    private ChunkSummary plus(Chunk chunk) {
        if (!(chunk instanceof NumberChunk keys)) {
            return new ChunkSummary(min, max, false, false, false, plain || chunk instanceof StringChunk);
        }
        if (chunk.nullCount == chunk.rows) {
            return new ChunkSummary(min, max, numbers, false, false, plain);
        }
        boolean rises = chunk instanceof IntegerChunk integers && integers.ascending && max <= keys.min;
        boolean strictly = rises && ((IntegerChunk) chunk).strictlyAscending && (min > max || max < keys.min);
        return new ChunkSummary(
                Math.min(min, keys.min),
                Math.max(max, keys.max),
                numbers,
                ascending && rises,
                strictlyAscending && strictly,
                plain);
    }
}
