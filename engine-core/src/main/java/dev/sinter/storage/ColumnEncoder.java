package dev.sinter.storage;

import dev.sinter.storage.chunk.Chunk;
import dev.sinter.storage.chunk.IntegerChunk;
import dev.sinter.storage.chunk.PackedIntegers;
import dev.sinter.types.DataType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.Hashing;
import dev.sinter.vector.WideVector;

/** Turns one worker's values of one column into chunks, and counts the distinct ones. */
class ColumnEncoder {
    final DistinctSketch sketch = new DistinctSketch();
    final ColumnVector staged;

    ColumnEncoder(DataType type) {
        staged = ColumnVector.of(type, 0);
    }

    /** Takes rows for the current chunk, and returns the length of their strings. */
    long append(ColumnVector source, int from, int count) {
        staged.appendRange(source, from, count);
        return 0;
    }

    /** Ends the current chunk, which has a row. */
    Chunk seal() {
        Chunk chunk = Chunk.of(staged);
        if (chunk instanceof IntegerChunk integers) {
            countIntegers(integers);
        } else {
            countValues();
        }
        staged.clear();
        return chunk;
    }

    /** Called after the last chunk. */
    void finish() {}

    long retainedBytes() {
        return staged.retainedBytes();
    }

    private void countValues() {
        for (int row = 0; row < staged.size; row++) {
            if (!staged.isNull(row)) {
                sketch.add(staged.hash(row));
            }
        }
    }

    private void countIntegers(IntegerChunk chunk) {
        if (staged instanceof WideVector || chunk.nullCount == chunk.rows) {
            countValues();
            return;
        }
        PackedIntegers values = chunk.values;
        long span = chunk.max - chunk.min;
        if (span < 0 || span > chunk.rows / 4) {
            for (int row = 0; row < chunk.rows; row++) {
                sketch.add(Hashing.of(values.get(row)));
            }
            return;
        }
        boolean[] present = new boolean[(int) span + 1];
        for (int row = 0; row < chunk.rows; row++) {
            present[(int) (values.get(row) - chunk.min)] = true;
        }
        for (int distance = 0; distance < present.length; distance++) {
            if (present[distance]) {
                sketch.add(Hashing.of(chunk.min + distance));
            }
        }
    }
}
