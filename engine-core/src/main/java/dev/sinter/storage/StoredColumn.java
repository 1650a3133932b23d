package dev.sinter.storage;

import dev.sinter.storage.chunk.ChunkReader;
import dev.sinter.storage.chunk.StringChunk;
import dev.sinter.table.ColumnStatistics;
import dev.sinter.types.DataType;
import dev.sinter.vector.dictionary.Dictionary;
import java.util.List;

/**
 * What a snapshot keeps of a column besides its chunks.
 *
 * @param dictionary the strings that the codes in its chunks stand for; each occurs in the column
 * @param hasPlainChunks whether some chunk holds strings that are not coded
 * @param sketch its distinct values; never changed once it is here
 * @param textBytes the total length of its strings
 * @param statistics what the optimizer is told
 */
record StoredColumn(
        Dictionary dictionary,
        boolean hasPlainChunks,
        DistinctSketch sketch,
        long textBytes,
        ColumnStatistics statistics) {
    static final StoredColumn EMPTY = new StoredColumn(
            Dictionary.EMPTY, false, new DistinctSketch(), 0, new ColumnStatistics(0, 0, null, null, true, true, 0));

    static boolean hasPlainChunks(List<RowGroup> groups, int ordinal) {
        for (RowGroup group : groups) {
            if (group.chunks()[ordinal] instanceof StringChunk) {
                return true;
            }
        }
        return false;
    }

    /** A reader that decodes a dictionary's codes, and chunks of any other kind, to values of a type. */
    static ChunkReader reader(Dictionary dictionary, DataType type) {
        return new ChunkReader(type, dictionary.data, dictionary.offsets);
    }
}
