package dev.sinter.files.parquet.write;

import dev.sinter.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/** Encodes the values of one column chunk that are not NULL, and keeps their bounds. */
abstract sealed class ValueEncoder permits BooleanEncoder, NumberEncoder, BytesEncoder, WideDecimalEncoder {
    /** The open page's values in the plain encoding. */
    final Bytes plain = new Bytes();

    /** Adds the first {@code count} of {@code rows} to the plain page. */
    abstract void addPlain(ColumnVector vector, int[] rows, int count);

    /** Puts the rows' indexes in {@code dictionary} at {@code indexes[at]} and on, entering values that are new. */
    abstract void addIndexed(
            ColumnVector vector, int[] rows, int count, ChunkDictionary dictionary, int[] indexes, int at);

    /** Null if there are no values, or no bounds that every reader would take rightly. */
    abstract @Nullable ChunkBounds bounds();

    /** How many values were NaN, or -1 for a type that has none. */
    long nanCount() {
        return -1;
    }

    long retainedBytes() {
        return plain.retainedBytes();
    }

    /** Moves the plain page to {@code target}. */
    void drainTo(Bytes target) {
        target.put(plain);
        plain.size = 0;
    }
}
