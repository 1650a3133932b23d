package dev.sinter.storage;

import dev.sinter.storage.chunk.NumberChunk;
import dev.sinter.table.ColumnStatistics;
import dev.sinter.types.DataType;
import dev.sinter.types.Layout;
import dev.sinter.vector.Value;
import dev.sinter.vector.dictionary.Dictionary;

/**
 * What a snapshot keeps of a column besides its chunks. The next snapshot's follows from it and the change alone.
 *
 * @param statistics what the optimizer is told
 * @param searched whether rows are looked up by it, so that its chunks stay searchable when updates end their order
 */
record StoredColumn(ColumnValues values, ChunkSummary chunks, ColumnStatistics statistics, boolean searched) {
    /** Fewer rows may ascend by chance. */
    private static final int FEWEST_SEARCHED = 64;

    static final StoredColumn EMPTY = new StoredColumn(
            ColumnValues.NONE, ChunkSummary.NONE, new ColumnStatistics(0, 0, null, null, true, true, 0), false);

    /** {@code rows} and {@code nulls} count what is not deleted, and {@code unique} is about that. */
    static StoredColumn of(
            DataType type, ColumnValues values, ChunkSummary chunks, long rows, long nulls, boolean unique) {
        boolean text = type.layout() == Layout.BYTES;
        boolean bounded = !text && chunks.numbers() && chunks.min() <= chunks.max();
        long estimate = text && !chunks.plain()
                ? values.dictionary().size()
                : Math.max(1, values.sketch().estimate());
        long distinct = Math.min(rows - nulls, estimate);
        long span = chunks.max() - chunks.min();
        if (bounded && !type.isFloating() && span >= 0 && span < distinct) {
            distinct = span + 1;
        }
        return new StoredColumn(
                values,
                chunks,
                new ColumnStatistics(
                        nulls,
                        unique ? rows : distinct,
                        bounded ? valueOf(chunks.min(), type) : null,
                        bounded ? valueOf(chunks.max(), type) : null,
                        unique,
                        !text && chunks.ascending(),
                        averageBytes(type, values)),
                type.layout().isInteger() && chunks.strictlyAscending() && rows >= FEWEST_SEARCHED);
    }

    private static Value valueOf(long key, DataType type) {
        return type.isFloating()
                ? new Value().setDouble(NumberChunk.toDouble(key))
                : new Value().setWide(key >> 63, key);
    }

    private static int averageBytes(DataType type, ColumnValues values) {
        return switch (type.layout()) {
            case BOOLEAN -> 1;
            case INT, FLOAT -> 4;
            case LONG, DOUBLE -> 8;
            case WIDE -> 16;
            case BYTES, NESTED -> (int) (values.bytes() / Math.max(1, values.count()));
        };
    }

    StoredColumn searchedIf(boolean wanted) {
        return wanted && !searched ? new StoredColumn(values, chunks, statistics, true) : this;
    }

    Dictionary dictionary() {
        return values.dictionary();
    }

    boolean hasPlainChunks() {
        return chunks.plain();
    }
}
