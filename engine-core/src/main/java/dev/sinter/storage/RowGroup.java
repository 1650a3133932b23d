package dev.sinter.storage;

import dev.sinter.memory.HeapSizes;
import dev.sinter.storage.chunk.Chunk;
import dev.sinter.vector.ValueLimits;

/**
 * Adjacent rows of a table, which a scan reads as one morsel. A string column's chunk is either its strings or, as
 * integers, their codes in the column's dictionary.
 *
 * @param rows how many, at least one
 * @param chunks one for each column; replaced only before the group is published
 * @param textBytes the total length of its strings, however they are stored
 */
@SuppressWarnings("ArrayRecordComponent")
record RowGroup(int rows, Chunk[] chunks, long textBytes) {
    /** A group ends once its strings are this long, which keeps each chunk far from the limit of an array. */
    static final long MAX_TEXT_BYTES = Math.min(64 << 20, ValueLimits.VALUE_BYTES / 2);

    /** The same rows, in a group whose chunks may be replaced. */
    RowGroup copy() {
        return new RowGroup(rows, chunks.clone(), textBytes);
    }

    long retainedBytes() {
        long bytes = 0;
        for (Chunk chunk : chunks) {
            bytes += HeapSizes.ofArray(chunk.retainedBytes());
        }
        return bytes;
    }
}
