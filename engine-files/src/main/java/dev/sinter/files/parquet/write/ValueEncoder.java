package dev.sinter.files.parquet.write;

import dev.sinter.files.parquet.metadata.PageEncoding;
import dev.sinter.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/**
 * Encodes the values of a column that are not NULL, chunk after chunk, and keeps their bounds. The open page holds either
 * values or indexes into a dictionary.
 */
abstract sealed class ValueEncoder permits BooleanEncoder, NumberEncoder, BytesEncoder, WideDecimalEncoder {
    /** The open page's values in the plain encoding, unless they are numbers. */
    final Bytes plain = new Bytes();
    /** The open page's indexes, or its numbers. */
    final Longs numbers;

    ValueEncoder(WriteOptions options) {
        numbers = new Longs(options.pageValues());
    }

    /** Adds the values at the first {@code count} of {@code rows}. */
    abstract void addValues(ColumnVector vector, int[] rows, int count);

    /** Adds the indexes of those values, and enters the ones that are new. */
    abstract void addIndexes(ColumnVector vector, int[] rows, int count, ChunkDictionary dictionary);

    /** Replaces the open page's indexes with the values that they stand for. */
    void expand(ChunkDictionary dictionary) {
        dictionary.expand(numbers, plain);
        numbers.size = 0;
    }

    /** About how many bits a value like the entries takes in a page without a dictionary. */
    double bitsPerValue(ChunkDictionary dictionary) {
        return dictionary.bitsPerEntry();
    }

    /** Widens the bounds to cover the entries, which is cheaper than looking at each value that uses them. */
    void cover(ChunkDictionary dictionary) {}

    /** Moves the open page's values to the end of the writer's body, and says how they are encoded. */
    PageEncoding drainValues(PageWriter writer) {
        writer.body.put(plain);
        plain.size = 0;
        return PageEncoding.PLAIN;
    }

    /** The bytes of the open page, were it plain. */
    long pageBytes() {
        return plain.size + 4L * numbers.size;
    }

    /** Of the pages and dictionary so far. Null if there are no values, or no bounds that every reader would take rightly. */
    abstract @Nullable ChunkBounds bounds();

    /** How many values were NaN, or -1 for a type that has none. */
    long nanCount() {
        return -1;
    }

    /** Forgets all that belongs to the chunk before. */
    abstract void startChunk();

    long retainedBytes() {
        return plain.retainedBytes() + numbers.retainedBytes();
    }

    /** Lets go of the buffers, between pages. */
    void release() {
        plain.trim();
        numbers.release();
    }
}
