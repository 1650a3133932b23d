package dev.sinter.storage.chunk;

import dev.sinter.types.DataType;
import dev.sinter.vector.BooleanVector;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.Codebook;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.DoubleVector;
import dev.sinter.vector.FloatVector;
import dev.sinter.vector.IntVector;
import dev.sinter.vector.LongVector;
import dev.sinter.vector.WideVector;
import java.util.Arrays;

/** Decodes rows of one column's chunks into one vector, which it reuses. Strings are views of the stored bytes. */
public final class ChunkReader {
    public final ColumnVector vector;

    private final byte[] entryData;
    private final int[] entryOffsets;
    private final Codebook codebook;
    private int[] integers = {};

    /** The NULL marks, which the vector is given only while it needs them. */
    private boolean[] nulls = {};

    private int marked;

    /** A reader for a column whose codes, if it has any, stand for these entries. With type int, it gives the codes. */
    public ChunkReader(DataType type, byte[] entryData, int[] entryOffsets) {
        this.vector = ColumnVector.of(type, 0);
        this.entryData = entryData;
        this.entryOffsets = entryOffsets;
        this.codebook = new Codebook(entryOffsets.length - 1);
    }

    /** Reads a whole chunk. */
    public ColumnVector read(Chunk chunk) {
        return read(chunk, 0, chunk.rows);
    }

    /** Reads {@code count} adjacent rows. */
    public ColumnVector read(Chunk chunk, int from, int count) {
        return read(chunk, Selections.identity(), from, count);
    }

    /** Reads the rows that {@code selection[from]} to {@code selection[from + count - 1]} name, at least one. */
    public ColumnVector read(Chunk chunk, int[] selection, int from, int count) {
        vector.nulls = null;
        vector.ensureCapacity(PackedIntegers.padded(count));
        if (chunk instanceof IntegerChunk packed) {
            readIntegers(packed, selection, from, count);
        } else if (chunk instanceof StringChunk strings) {
            view(strings.data, strings.offsets, selection, from, count, (BytesVector) vector);
        } else if (chunk instanceof DoubleChunk doubles) {
            if (Selections.isAlignedRun(selection, from, count)) {
                doubles.decode(selection[from], count, ((DoubleVector) vector).values);
            } else {
                doubles.gather(selection, from, count, ((DoubleVector) vector).values);
            }
        } else if (chunk instanceof FloatChunk floats) {
            floats.gather(selection, from, count, ((FloatVector) vector).values);
        } else {
            vector.clear();
            ColumnVector stored = ((VectorChunk) chunk).values;
            vector.nulls = stored.nulls == null ? null : marks(count);
            vector.appendRows(stored, selection, from, count);
            return vector;
        }
        vector.size = count;
        if (chunk.validity != null) {
            markNulls(chunk.validity, chunk.nullCount < chunk.rows / 4, selection, from, count);
        }
        return vector;
    }

    private void readIntegers(IntegerChunk chunk, int[] selection, int from, int count) {
        if (vector instanceof LongVector longs) {
            unpack(chunk.values, selection, from, count, longs.values);
        } else if (vector instanceof IntVector ints) {
            unpack(chunk.values, selection, from, count, ints.values);
        } else if (vector instanceof WideVector wides) {
            unpack(chunk.values, selection, from, count, wides.lows);
            for (int i = 0; i < count; i++) {
                wides.highs[i] = wides.lows[i] >> 63;
            }
        } else {
            if (integers.length < vector.capacity()) {
                integers = new int[vector.capacity()];
            }
            unpack(chunk.values, selection, from, count, integers);
            if (vector instanceof BooleanVector booleans) {
                for (int i = 0; i < count; i++) {
                    booleans.values[i] = integers[i] != 0;
                }
            } else if (chunk.nullCount < chunk.rows) {
                view(entryData, entryOffsets, integers, 0, count, (BytesVector) vector);
                ((BytesVector) vector).setCodes(codebook, integers);
            } else {
                ((BytesVector) vector).borrow(entryData);
            }
        }
    }

    private static void unpack(PackedIntegers values, int[] selection, int from, int count, long[] out) {
        if (Selections.isAlignedRun(selection, from, count)) {
            values.decode(selection[from], count, out);
        } else {
            values.gather(selection, from, count, out);
        }
    }

    private static void unpack(PackedIntegers values, int[] selection, int from, int count, int[] out) {
        if (Selections.isAlignedRun(selection, from, count)) {
            values.decode(selection[from], count, out);
        } else {
            values.gather(selection, from, count, out);
        }
    }

    private static void view(byte[] data, int[] offsets, int[] positions, int from, int count, BytesVector out) {
        out.borrow(data);
        int[] starts = out.starts;
        int[] lengths = out.lengths;
        for (int i = 0; i < count; i++) {
            int position = positions[from + i];
            int start = offsets[position];
            int end = offsets[position + 1];
            starts[i] = start;
            lengths[i] = end - start;
        }
    }

    private void markNulls(long[] validity, boolean few, int[] selection, int from, int count) {
        boolean[] marks = marks(count);
        if (few && Selections.isAlignedRun(selection, from, count)) {
            markFew(validity, selection[from], count, marks);
        } else {
            markEach(validity, selection, from, count, marks);
        }
        vector.nulls = marks;
        if (vector instanceof BytesVector strings) {
            blankNulls(validity, selection, from, count, strings.starts, strings.lengths);
        }
    }

    private static void markFew(long[] validity, int first, int count, boolean[] marks) {
        Arrays.fill(marks, 0, count, false);
        for (int at = 0; at < count; at += 64) {
            long inside = -1L >>> Math.max(0, at + 64 - count);
            for (long left = ~validity[(first + at) >>> 6] & inside; left != 0; left &= left - 1) {
                marks[at + Long.numberOfTrailingZeros(left)] = true;
            }
        }
    }

    private static void markEach(long[] validity, int[] selection, int from, int count, boolean[] marks) {
        for (int i = 0; i < count; i++) {
            int row = selection[from + i];
            marks[i] = ((int) (validity[row >>> 6] >>> row) & 1) == 0;
        }
    }

    private static void blankNulls(long[] validity, int[] selection, int from, int count, int[] starts, int[] lengths) {
        for (int i = 0; i < count; i++) {
            int row = selection[from + i];
            int valid = -((int) (validity[row >>> 6] >>> row) & 1);
            starts[i] &= valid;
            lengths[i] &= valid;
        }
    }

    /** Marks whose first {@code count} are about to be written, and whose others are false. */
    private boolean[] marks(int count) {
        if (nulls.length < vector.capacity()) {
            nulls = new boolean[vector.capacity()];
        }
        Arrays.fill(nulls, count, Math.max(count, marked), false);
        marked = count;
        return nulls;
    }
}
