package dev.sinter.storage;

import dev.sinter.storage.chunk.ChunkReader;
import dev.sinter.types.DataType;
import dev.sinter.vector.dictionary.Dictionary;

/**
 * The values that have been written to a column, whether or not their rows have been deleted since.
 *
 * @param dictionary the strings that the codes in its chunks stand for; some may be in no row
 * @param sketch the distinct values; never changed once it is here
 * @param count how many there have been, without NULLs
 * @param bytes their total length, if they are strings or nested
 */
record ColumnValues(Dictionary dictionary, DistinctSketch sketch, long count, long bytes) {
    static final ColumnValues NONE = new ColumnValues(Dictionary.EMPTY, new DistinctSketch(), 0, 0);

    /** These and some more, with this dictionary. */
    ColumnValues plus(ColumnValues more) {
        return new ColumnValues(dictionary, sketch.plus(more.sketch), count + more.count, bytes + more.bytes);
    }

    ColumnValues with(Dictionary other) {
        return new ColumnValues(other, sketch, count, bytes);
    }

    /** A reader that decodes the dictionary's codes, and chunks of any other kind, to values of a type. */
    ChunkReader reader(DataType type) {
        return new ChunkReader(type, dictionary.data, dictionary.offsets);
    }

    long retainedBytes() {
        return dictionary.retainedBytes() + sketch.retainedBytes();
    }
}
