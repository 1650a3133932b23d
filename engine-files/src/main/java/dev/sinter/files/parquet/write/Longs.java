package dev.sinter.files.parquet.write;

import dev.sinter.memory.HeapSizes;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import java.util.Arrays;

/** A growable array for the numbers or indexes of a page, with room after them to fill a last group for packing. */
final class Longs {
    private static final long[] NONE = {};

    long[] data = NONE;
    int size;

    /** What a full page needs. Growth makes for this in few steps, and does not overshoot it. */
    private final int usualLength;

    Longs(int pageValues) {
        usualLength = pageValues + ColumnarBatch.ROWS + BitPacker.GROUP;
    }

    /** Takes so many more places for the caller to fill, and returns where they start. */
    int take(int count) {
        long needed = (long) size + count + BitPacker.GROUP;
        if (needed > data.length) {
            long length = Math.max(needed, Math.min(4L * data.length, usualLength));
            data = Arrays.copyOf(data, ColumnVector.grown(needed > usualLength ? data.length : 0, length));
        }
        size += count;
        return size - count;
    }

    long retainedBytes() {
        return HeapSizes.ofArray(8L * data.length);
    }

    /** Lets go of the array, which is empty. */
    void release() {
        data = NONE;
    }
}
