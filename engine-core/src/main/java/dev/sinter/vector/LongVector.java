package dev.sinter.vector;

import dev.sinter.types.DataType;
import java.util.Arrays;

/** Values that fit a {@code long}. */
public final class LongVector extends ColumnVector {
    public long[] values;

    public LongVector(DataType type, int capacity) {
        super(type);
        values = new long[capacity];
    }

    @Override
    public int capacity() {
        return values.length;
    }

    @Override
    public long retainedBytes() {
        return 8L * values.length + nullBytes();
    }

    @Override
    public int compare(int row, ColumnVector other, int otherRow) {
        return Long.compare(values[row], ((LongVector) other).values[otherRow]);
    }

    @Override
    public long hash(int row) {
        return Hashing.of(values[row]);
    }

    @Override
    void resize(int capacity) {
        values = Arrays.copyOf(values, capacity);
    }

    @Override
    void get(int row, Value out) {
        out.setLong(values[row]);
    }

    @Override
    void put(int row, Value value) {
        values[row] = value.low;
    }

    @Override
    void copyRange(ColumnVector source, int from, int count) {
        System.arraycopy(((LongVector) source).values, from, values, size, count);
    }

    @Override
    void copyRows(ColumnVector source, int[] rows, int from, int count) {
        long[] in = ((LongVector) source).values;
        long[] out = values;
        int at = size;
        for (int i = 0; i < count; i++) {
            out[at + i] = in[rows[from + i]];
        }
    }
}
