package dev.sinter.storage;

import dev.sinter.memory.HeapSizes;
import dev.sinter.storage.chunk.Chunk;
import dev.sinter.storage.chunk.IntegerChunk;
import dev.sinter.storage.chunk.Selections;
import dev.sinter.vector.ValueLimits;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Adjacent rows of a table, which a scan reads as one morsel. A string column's chunk is either its strings or, as
 * integers, their codes in the column's dictionary. A deleted row stays in the chunks until the group is rewritten.
 *
 * @param rows how many there are in each chunk
 * @param chunks one for each column
 * @param textBytes the total length of its strings, however they are stored
 * @param firstId the id of the first row
 * @param ids the id of each row, in ascending order; absent if they have no gaps
 * @param live a bit for each row, set unless it is deleted; absent if none is
 * @param liveRows how many are not deleted, at least one in a snapshot's group
 */
@SuppressWarnings("ArrayRecordComponent")
record RowGroup(
        int rows,
        Chunk[] chunks,
        long textBytes,
        long firstId,
        @Nullable IntegerChunk ids,
        long @Nullable [] live,
        int liveRows) {
    /** A group ends once its strings are this long, which keeps each chunk far from the limit of an array. */
    static final long MAX_TEXT_BYTES = Math.min(64 << 20, ValueLimits.VALUE_BYTES / 2);

    /** Rows whose ids count from 0. */
    RowGroup(int rows, Chunk[] chunks, long textBytes) {
        this(rows, chunks, textBytes, 0, null, null, rows);
    }

    RowGroup withChunks(Chunk[] others) {
        return new RowGroup(rows, others, textBytes, firstId, ids, live, liveRows);
    }

    RowGroup withIdsFrom(long first) {
        return new RowGroup(rows, chunks, textBytes, first, null, live, liveRows);
    }

    RowGroup withIds(IntegerChunk ascending) {
        boolean gaps = ascending.max - ascending.min >= rows;
        return new RowGroup(rows, chunks, textBytes, ascending.min, gaps ? ascending : null, live, liveRows);
    }

    RowGroup withLive(long[] mask, int count) {
        return new RowGroup(rows, chunks, textBytes, firstId, ids, mask, count);
    }

    /** A copy of {@link #live}, which is there even if no row is deleted. */
    long[] newMask() {
        if (live != null) {
            return live.clone();
        }
        long[] all = new long[Selections.words(rows)];
        Selections.fill(all, rows);
        return all;
    }

    boolean isLive(int row) {
        return live == null || (live[row >>> 6] >>> row & 1) != 0;
    }

    /** An array that starts with the rows that are not deleted, and must not be changed. */
    int[] selection() {
        if (live == null) {
            return Selections.identity();
        }
        int[] selection = new int[liveRows + 4];
        Selections.list(live, live.length, 0, selection);
        return selection;
    }

    long id(int row) {
        return ids == null ? firstId + row : ids.values.get(row);
    }

    long lastId() {
        return ids == null ? firstId + rows - 1 : ids.max;
    }

    /** The number of rows, deleted or not, with a lesser id. */
    int rowsBefore(long id) {
        return ids == null ? (int) Math.max(0, Math.min(rows, id - firstId)) : ids.rowsUpTo(id - 1);
    }

    /** The row that has an id, or -1 if it is deleted or there is none. */
    int rowOf(long id) {
        int row = rowsBefore(id);
        return row < rows && id(row) == id && isLive(row) ? row : -1;
    }

    /** The position of the first of a table's groups that does not end before an id; their number if all do. */
    static int search(List<RowGroup> groups, long id) {
        int low = 0;
        int high = groups.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (groups.get(middle).lastId() < id) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    long retainedBytes() {
        return bytesBeyond(null);
    }

    /** The bytes that it does not share with another form of the same group. */
    @SuppressWarnings("ReferenceEquality")
    long bytesBeyond(@Nullable RowGroup other) {
        long bytes = live == null || (other != null && live == other.live) ? 0 : 8L * live.length;
        if (ids != null && (other == null || ids != other.ids)) {
            bytes += HeapSizes.ofArray(ids.retainedBytes());
        }
        for (int i = 0; i < chunks.length; i++) {
            if (other == null || chunks[i] != other.chunks[i]) {
                bytes += HeapSizes.ofArray(chunks[i].retainedBytes());
            }
        }
        return bytes;
    }
}
