package dev.sinter.storage.chunk;

import dev.sinter.vector.BooleanVector;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.DoubleVector;
import dev.sinter.vector.FloatVector;
import dev.sinter.vector.IntVector;
import dev.sinter.vector.LongVector;
import dev.sinter.vector.WideVector;
import org.jspecify.annotations.Nullable;

/** The values of one column in one row group. Immutable. */
public abstract sealed class Chunk permits NumberChunk, StringChunk, VectorChunk {
    public final int rows;
    public final int nullCount;

    /** A bit for each row, set unless it is NULL. Absent if none is. */
    public final long @Nullable [] validity;

    Chunk(int rows, long @Nullable [] validity) {
        this.rows = rows;
        this.validity = validity;
        nullCount = validity == null ? 0 : rows - Selections.count(validity, validity.length);
    }

    /** Stores a vector's rows, at least one, in the form that suits them. The vector's NULL slots may be changed. */
    public static Chunk of(ColumnVector vector) {
        long[] validity = validityOf(vector);
        if (vector instanceof BytesVector strings) {
            return StringChunk.of(strings, validity);
        }
        if (vector instanceof DoubleVector doubles) {
            return DoubleChunk.of(doubles, validity);
        }
        if (vector instanceof FloatVector floats) {
            return FloatChunk.of(floats, validity);
        }
        long[] integers = integersOf(vector);
        return integers == null ? new VectorChunk(vector, validity) : IntegerChunk.of(integers, vector.size, validity);
    }

    /** The heap that this chunk holds. */
    public final long retainedBytes() {
        return 128 + rows / 256 + valueBytes() + (validity == null ? 0 : 8L * validity.length);
    }

    public final boolean isNull(int row) {
        return validity != null && (validity[row >>> 6] >>> row & 1) == 0;
    }

    abstract long valueBytes();

    private static long @Nullable [] validityOf(ColumnVector vector) {
        boolean[] nulls = vector.nulls;
        if (nulls == null) {
            return null;
        }
        long[] validity = new long[Selections.words(vector.size)];
        for (int word = 0; word < validity.length; word++) {
            validity[word] = validBits(nulls, 64 * word, Math.min(64, vector.size - 64 * word));
        }
        return Selections.count(validity, validity.length) == vector.size ? null : validity;
    }

    private static long validBits(boolean[] nulls, int from, int count) {
        long bits = 0;
        for (int i = 0; i < count; i++) {
            bits |= (long) (nulls[from + i] ? 0 : 1) << i;
        }
        return bits;
    }

    /** The values as longs, or null if they are not integers that fit. */
    private static long @Nullable [] integersOf(ColumnVector vector) {
        if (vector instanceof LongVector longs) {
            return longs.values;
        }
        if (vector instanceof WideVector wides) {
            for (int row = 0; row < wides.size; row++) {
                if (wides.highs[row] != wides.lows[row] >> 63 && !wides.isNull(row)) {
                    return null;
                }
            }
            return wides.lows;
        }
        if (vector instanceof IntVector ints) {
            long[] widened = new long[ints.size];
            for (int row = 0; row < widened.length; row++) {
                widened[row] = ints.values[row];
            }
            return widened;
        }
        if (vector instanceof BooleanVector booleans) {
            long[] widened = new long[booleans.size];
            for (int row = 0; row < widened.length; row++) {
                widened[row] = booleans.values[row] ? 1 : 0;
            }
            return widened;
        }
        return null;
    }
}
