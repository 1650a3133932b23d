package dev.sinter.vector;

import dev.sinter.types.DataType;
import java.util.Arrays;

/** Values that fit an {@code int}. */
public final class IntVector extends ColumnVector {
    public int[] values;

    public IntVector(DataType type, int capacity) {
        super(type);
        values = new int[capacity];
    }

    @Override
    public int capacity() {
        return values.length;
    }

    @Override
    public long retainedBytes() {
        return 4L * values.length + nullBytes();
    }

    @Override
    public int compare(int row, ColumnVector other, int otherRow) {
        return Integer.compare(values[row], ((IntVector) other).values[otherRow]);
    }

    @Override
    public long hash(int row) {
        return Hashing.of((long) values[row]);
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
        values[row] = (int) value.low;
    }

    @Override
    void copyRange(ColumnVector source, int from, int count) {
        System.arraycopy(((IntVector) source).values, from, values, size, count);
    }

    @Override
    void copyRows(ColumnVector source, int[] rows, int from, int count) {
        int[] in = ((IntVector) source).values;
        int[] out = values;
        int at = size;
        for (int i = 0; i < count; i++) {
            out[at + i] = in[rows[from + i]];
        }
    }
}
