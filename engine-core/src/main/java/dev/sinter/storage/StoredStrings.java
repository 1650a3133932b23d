package dev.sinter.storage;

import dev.sinter.storage.chunk.StringChunk;
import dev.sinter.vector.Value;
import org.jspecify.annotations.Nullable;

/**
 * A string column without NULLs whose values are not coded, for reading by row id. With it, a row id can travel through
 * joins and sorts in place of all such strings of its row, which are then fetched for the rows that are left.
 */
public final class StoredStrings {
    /** A row id is its row group's number, and then this many bits for its place in the group. */
    static final int ROW_BITS = 24;

    private final StringChunk[] chunks;
    private final boolean unique;

    private StoredStrings(StringChunk[] chunks, boolean unique) {
        this.chunks = chunks;
        this.unique = unique;
    }

    /** The column at an ordinal, if it is of this kind. */
    public static @Nullable StoredStrings of(TableSnapshot table, int ordinal) {
        if (!table.column(ordinal).hasPlainChunks() || table.statistics(ordinal).nullCount() > 0) {
            return null;
        }
        StringChunk[] chunks = new StringChunk[table.groups().size()];
        for (int group = 0; group < chunks.length; group++) {
            if (!(table.groups().get(group).chunks()[ordinal] instanceof StringChunk chunk)) {
                return null;
            }
            chunks[group] = chunk;
        }
        return new StoredStrings(chunks, table.statistics(ordinal).unique());
    }

    /** Whether equal strings mean equal row ids. */
    public boolean isUnique() {
        return unique;
    }

    /** Whether every byte of every string is a character of its own. */
    public boolean isAscii() {
        for (StringChunk chunk : chunks) {
            if (!chunk.isAscii()) {
                return false;
            }
        }
        return true;
    }

    /** The number of bytes in a row's string. */
    public int length(long rowId) {
        int[] offsets = chunks[(int) (rowId >>> ROW_BITS)].offsets;
        int row = (int) rowId & ((1 << ROW_BITS) - 1);
        return offsets[row + 1] - offsets[row];
    }

    /** A bound on the row ids. */
    public long maxRowId() {
        return (long) chunks.length << ROW_BITS;
    }

    /** Points a holder at a row's string. */
    public void fetch(long rowId, Value out) {
        StringChunk chunk = chunks[(int) (rowId >>> ROW_BITS)];
        int row = (int) rowId & ((1 << ROW_BITS) - 1);
        int start = chunk.offsets[row];
        out.setBytes(chunk.data, start, chunk.offsets[row + 1] - start);
    }
}
