package dev.sinter.storage;

import dev.sinter.storage.chunk.Chunk;
import dev.sinter.storage.chunk.ChunkReader;
import dev.sinter.storage.chunk.IntegerChunk;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Layout;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.DoubleVector;
import dev.sinter.vector.Hashing;
import dev.sinter.vector.IntVector;
import dev.sinter.vector.LongVector;
import java.util.ArrayList;
import java.util.List;

/** Turns one worker's values of one column into chunks, and counts the distinct ones. */
class ColumnEncoder {
    final DistinctSketch sketch = new DistinctSketch();
    final ColumnVector staged;

    /** The first rows of the current chunk, where they had to be packed before it was complete. */
    private final List<Chunk> pieces = new ArrayList<>();

    private long packedBytes;

    ColumnEncoder(DataType type) {
        // Chunks are packed from longs.
        staged = ColumnVector.of(type.layout() == Layout.INT ? AtomicType.LONG : type, 0);
    }

    /** Takes rows for the current chunk, and returns the length of their strings. */
    long append(ColumnVector source, int from, int count) {
        if (source instanceof IntVector ints) {
            staged.ensureCapacity((long) staged.size + count);
            widen(ints.values, from, count, ((LongVector) staged).values, staged.size);
            staged.addWritten(ints.nulls, from, count);
        } else {
            staged.appendRange(source, from, count);
        }
        return 0;
    }

    private static void widen(int[] in, int from, int count, long[] out, int at) {
        for (int i = 0; i < count; i++) {
            out[at + i] = in[from + i];
        }
    }

    /** Ends the current chunk, which has a row. */
    Chunk seal() {
        ColumnVector values = unpacked(staged);
        Chunk chunk = Chunk.of(values);
        if (chunk instanceof IntegerChunk integers && values instanceof LongVector longs) {
            countIntegers(integers, longs.values);
        } else if (values instanceof DoubleVector doubles) {
            countDoubles(doubles);
        } else {
            countValues(values);
        }
        staged.clear();
        return chunk;
    }

    /** Stores the rows so far as narrowly as a chunk does. */
    void pack() {
        if (staged.type.layout() != Layout.NESTED) {
            pack(staged);
        }
    }

    final void pack(ColumnVector values) {
        if (values.size > 0) {
            Chunk piece = Chunk.of(values);
            pieces.add(piece);
            packedBytes += piece.retainedBytes();
            values.clear();
        }
    }

    /** Takes back the rows that were packed, and gives them followed by the latest. */
    final ColumnVector unpacked(ColumnVector latest) {
        if (pieces.isEmpty()) {
            return latest;
        }
        int rows = latest.size;
        for (Chunk piece : pieces) {
            rows += piece.rows;
        }
        ColumnVector all = ColumnVector.of(latest.type, rows);
        ChunkReader reader = ColumnValues.NONE.reader(latest.type);
        for (Chunk piece : pieces) {
            all.appendRange(reader.read(piece), 0, piece.rows);
        }
        all.appendRange(latest, 0, latest.size);
        pieces.clear();
        packedBytes = 0;
        return all;
    }

    long retainedBytes() {
        return staged.retainedBytes() + packedBytes;
    }

    private void countValues(ColumnVector column) {
        for (int row = 0; row < column.size; row++) {
            if (!column.isNull(row)) {
                sketch.add(column.hash(row));
            }
        }
    }

    private void countDoubles(DoubleVector column) {
        for (int row = 0; row < column.size; row++) {
            if (!column.isNull(row)) {
                sketch.add(Hashing.of(column.values[row]));
            }
        }
    }

    /** Packing has left one of the other values in the slot of each NULL. */
    private void countIntegers(IntegerChunk chunk, long[] values) {
        if (chunk.nullCount == chunk.rows) {
            return;
        }
        long span = chunk.max - chunk.min;
        if (span < 0 || span > chunk.rows / 4) {
            countEach(values, chunk.rows);
            return;
        }
        boolean[] present = distances(values, chunk.rows, chunk.min, (int) span);
        for (int distance = 0; distance < present.length; distance++) {
            if (present[distance]) {
                sketch.add(Hashing.of(chunk.min + distance));
            }
        }
    }

    private void countEach(long[] values, int rows) {
        for (int row = 0; row < rows; row++) {
            sketch.add(Hashing.of(values[row]));
        }
    }

    private static boolean[] distances(long[] values, int rows, long min, int span) {
        boolean[] present = new boolean[span + 1];
        for (int row = 0; row < rows; row++) {
            present[(int) (values[row] - min)] = true;
        }
        return present;
    }
}
