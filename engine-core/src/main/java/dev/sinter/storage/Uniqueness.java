package dev.sinter.storage;

import dev.sinter.context.Cancellation;
import dev.sinter.query.QueryContext;
import dev.sinter.storage.chunk.Chunk;
import dev.sinter.storage.chunk.ChunkReader;
import dev.sinter.types.DataType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.dictionary.Dictionary;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Proves a column without NULLs unique, by finding that the hashes of its values all differ. The hashes of each row group
 * are ordered by their leading bits, so that workers can check one part each, in a table that fits the cache.
 */
final class Uniqueness {
    private static final int PART_ROWS = 1 << 14;

    private final int parts;
    private final long[][] hashes;

    /** For each group, where each part starts in its hashes, and then where the last one ends. */
    private final int[][] starts;

    private Uniqueness(int groups, long rows) {
        parts = (int) (rows / PART_ROWS + 1);
        hashes = new long[groups][];
        starts = new int[groups][parts + 1];
    }

    /** About the memory that the proof takes. */
    static long bytesFor(long rows) {
        return 12 * rows;
    }

    static boolean holds(
            List<RowGroup> groups, int ordinal, long rows, DataType type, Dictionary dictionary, QueryContext context) {
        Uniqueness proof = new Uniqueness(groups.size(), rows);
        Cancellation cancellation = context.cancellation();
        context.workers().forEach(groups.size(), group -> {
            cancellation.check();
            proof.hash(group, groups.get(group).chunks()[ordinal], StoredColumn.reader(dictionary, type));
        });
        AtomicBoolean unique = new AtomicBoolean(true);
        context.workers().forEach(proof.parts, part -> {
            cancellation.check();
            if (unique.get() && !proof.differ(part)) {
                unique.set(false);
            }
        });
        return unique.get();
    }

    private void hash(int group, Chunk chunk, ChunkReader reader) {
        long[] unordered = new long[chunk.rows];
        int[] bounds = starts[group];
        for (int from = 0; from < chunk.rows; from += ColumnarBatch.ROWS) {
            hashAndCount(
                    reader.read(chunk, from, Math.min(ColumnarBatch.ROWS, chunk.rows - from)), unordered, from, bounds);
        }
        for (int part = 0; part < parts; part++) {
            bounds[part + 1] += bounds[part];
        }
        hashes[group] = ordered(unordered, bounds.clone());
    }

    private void hashAndCount(ColumnVector values, long[] out, int at, int[] counts) {
        for (int row = 0; row < values.size; row++) {
            // Zero marks a free slot.
            long hash = values.hash(row) | 1;
            out[at + row] = hash;
            counts[partOf(hash) + 1]++;
        }
    }

    private long[] ordered(long[] unordered, int[] next) {
        long[] ordered = new long[unordered.length];
        for (long hash : unordered) {
            ordered[next[partOf(hash)]++] = hash;
        }
        return ordered;
    }

    private int partOf(long hash) {
        return (int) (((hash >>> 32) * parts) >>> 32);
    }

    private boolean differ(int part) {
        int count = 1;
        for (int[] bounds : starts) {
            count += bounds[part + 1] - bounds[part];
        }
        long[] seen = new long[Integer.highestOneBit(3 * count)];
        for (int group = 0; group < hashes.length; group++) {
            if (!addAll(hashes[group], starts[group][part], starts[group][part + 1], seen)) {
                return false;
            }
        }
        return true;
    }

    private static boolean addAll(long[] some, int from, int to, long[] seen) {
        for (int i = from; i < to; i++) {
            int slot = (int) (some[i] >>> 1) & (seen.length - 1);
            while (seen[slot] != 0) {
                if (seen[slot] == some[i]) {
                    return false;
                }
                slot = (slot + 1) & (seen.length - 1);
            }
            seen[slot] = some[i];
        }
        return true;
    }
}
