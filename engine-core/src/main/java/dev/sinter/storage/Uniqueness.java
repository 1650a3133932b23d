package dev.sinter.storage;

import dev.sinter.context.Cancellation;
import dev.sinter.query.QueryContext;
import dev.sinter.storage.chunk.ChunkReader;
import dev.sinter.storage.chunk.IntegerChunk;
import dev.sinter.table.ColumnStatistics;
import dev.sinter.types.DataType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Proves a column without NULLs unique, by finding that the hashes of its values all differ. The hashes of each row group
 * are ordered by their leading bits, so that workers can check one part each, in a table that fits the cache.
 */
final class Uniqueness {
    /** The most rows that are hashed to learn whether a column in no order is unique. */
    private static final int MAX_HASHED_ROWS = 1 << 21;

    /** A table of this many rows is hashed again after every append. */
    private static final int FEW_ROWS = 1024;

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

    /** Whether a column seems unique, and the change that has left it with so many rows pays for the proof. */
    static boolean isWorthProving(ColumnStatistics column, long rows, long rowsBefore, QueryContext context) {
        // Hashing only when the table has doubled keeps the cost of many small appends linear.
        boolean affordable = rows <= FEW_ROWS || (rows <= MAX_HASHED_ROWS && rows >= 2 * rowsBefore);
        return affordable
                && column.nullCount() == 0
                && column.distinctCount() >= 0.9 * rows - 1
                && fits(12 * rows, context);
    }

    private static boolean fits(long bytes, QueryContext context) {
        return bytes * context.workers().threads()
                <= context.memory().limit() - context.memory().used();
    }

    /**
     * Whether a change is seen to leave a unique column of integers or codes so. That is the case if the added values
     * differ, and each is outside the old bounds or was in a deleted row, as after an update of other columns.
     */
    static boolean survives(
            TableSnapshot before, int ordinal, IdSet deleted, List<RowGroup> added, QueryContext context) {
        StoredColumn column = before.column(ordinal);
        if (before.rowCount() == 0 || !column.statistics().unique() || added.isEmpty()) {
            return before.rowCount() > 0 && column.statistics().unique();
        }
        long count = 0;
        for (RowGroup group : added) {
            if (!(group.chunks()[ordinal] instanceof IntegerChunk)) {
                return false;
            }
            count += group.rows();
        }
        long most = Math.max(count, deleted.size());
        if (!column.chunks().numbers() || most > MAX_HASHED_ROWS || !fits(16 * most, context)) {
            return false;
        }
        long[] values = new long[(int) count];
        int at = 0;
        for (RowGroup group : added) {
            System.arraycopy(((IntegerChunk) group.chunks()[ordinal]).toArray(), 0, values, at, group.rows());
            at += group.rows();
        }
        Arrays.sort(values);
        long[] freed = valuesOf(deleted, before.groups(), ordinal);
        for (int i = 0; i < values.length; i++) {
            boolean outside = values[i] < column.chunks().min()
                    || values[i] > column.chunks().max();
            if ((i > 0 && values[i] == values[i - 1]) || (!outside && Arrays.binarySearch(freed, values[i]) < 0)) {
                return false;
            }
        }
        return true;
    }

    /** In ascending order. Rows whose chunks hold no integers give none. */
    private static long[] valuesOf(IdSet ids, List<RowGroup> groups, int ordinal) {
        long[] values = new long[(int) ids.size()];
        int count = 0;
        IdSet.Cursor cursor = ids.new Cursor();
        for (long id = cursor.next(); id >= 0; id = cursor.next()) {
            RowGroup group = groups.get(RowGroup.search(groups, id));
            if (group.chunks()[ordinal] instanceof IntegerChunk chunk) {
                values[count++] = chunk.values.get(group.rowOf(id));
            }
        }
        long[] found = Arrays.copyOf(values, count);
        Arrays.sort(found);
        return found;
    }

    static boolean holds(
            List<RowGroup> groups, int ordinal, long rows, DataType type, ColumnValues values, QueryContext context) {
        Uniqueness proof = new Uniqueness(groups.size(), rows);
        Cancellation cancellation = context.cancellation();
        context.workers().forEach(groups.size(), group -> {
            cancellation.check();
            proof.hash(group, groups.get(group), ordinal, values.reader(type));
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

    private void hash(int at, RowGroup group, int ordinal, ChunkReader reader) {
        long[] unordered = new long[group.liveRows()];
        int[] bounds = starts[at];
        int[] selection = group.selection();
        for (int from = 0; from < unordered.length; from += ColumnarBatch.ROWS) {
            int count = Math.min(ColumnarBatch.ROWS, unordered.length - from);
            hashAndCount(reader.read(group.chunks()[ordinal], selection, from, count), unordered, from, bounds);
        }
        for (int part = 0; part < parts; part++) {
            bounds[part + 1] += bounds[part];
        }
        hashes[at] = ordered(unordered, bounds.clone());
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
