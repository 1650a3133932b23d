package dev.sinter.storage;

import dev.sinter.storage.chunk.StringChunk;
import dev.sinter.table.StoredStrings;
import dev.sinter.vector.Value;
import org.jspecify.annotations.Nullable;

/** The plain string chunks of a column without NULLs. */
final class ChunkedStrings implements StoredStrings {
    /** A row id is its row group's number, and then this many bits for its place in the group. */
    static final int ROW_BITS = 24;

    private final StringChunk[] chunks;
    private final boolean unique;

    private ChunkedStrings(StringChunk[] chunks, boolean unique) {
        this.chunks = chunks;
        this.unique = unique;
    }

    /** The column at an ordinal, if it is of this kind. */
    static @Nullable ChunkedStrings of(TableSnapshot table, int ordinal) {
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
        return new ChunkedStrings(chunks, table.statistics(ordinal).unique());
    }

    @Override
    public boolean isUnique() {
        return unique;
    }

    @Override
    public boolean isAscii() {
        for (StringChunk chunk : chunks) {
            if (!chunk.isAscii()) {
                return false;
            }
        }
        return true;
    }

    @Override
    public int length(long rowId) {
        int[] offsets = chunks[(int) (rowId >>> ROW_BITS)].offsets;
        int row = (int) rowId & ((1 << ROW_BITS) - 1);
        return offsets[row + 1] - offsets[row];
    }

    @Override
    public long maxRowId() {
        return (long) chunks.length << ROW_BITS;
    }

    @Override
    public void fetch(long rowId, Value out) {
        StringChunk chunk = chunks[(int) (rowId >>> ROW_BITS)];
        int row = (int) rowId & ((1 << ROW_BITS) - 1);
        int start = chunk.offsets[row];
        out.setBytes(chunk.data, start, chunk.offsets[row + 1] - start);
    }
}
