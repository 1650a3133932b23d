package dev.sinter.files.parquet.scan;

import dev.sinter.vector.BooleanVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.DoubleVector;
import dev.sinter.vector.FloatVector;
import dev.sinter.vector.IntVector;
import dev.sinter.vector.LongVector;
import dev.sinter.vector.Ordering;

/** Turns numbers into the longs that filters test: an integer as it is, and a float as its sortable bits. */
final class SortableLongs {
    private long[] keys = {};

    /** The keys of a vector's rows, in an array that is valid until the next call. */
    long[] of(ColumnVector vector) {
        if (vector instanceof LongVector longs) {
            return longs.values;
        }
        int count = vector.size;
        if (keys.length < count) {
            keys = new long[ColumnVector.grown(keys.length, count)];
        }
        if (vector instanceof IntVector ints) {
            widen(ints.values, count, keys);
        } else if (vector instanceof DoubleVector doubles) {
            sortable(doubles.values, count, keys);
        } else if (vector instanceof FloatVector floats) {
            for (int i = 0; i < count; i++) {
                keys[i] = Ordering.sortableBits(floats.values[i]);
            }
        } else {
            boolean[] booleans = ((BooleanVector) vector).values;
            for (int i = 0; i < count; i++) {
                keys[i] = booleans[i] ? 1 : 0;
            }
        }
        return keys;
    }

    private static void widen(int[] values, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = values[i];
        }
    }

    private static void sortable(double[] values, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = Ordering.sortableBits(values[i]);
        }
    }
}
