package dev.sinter.vector;

import dev.sinter.types.DataType;
import java.util.Arrays;

/** Doubles. */
public final class DoubleVector extends ColumnVector {
    public double[] values;

    public DoubleVector(DataType type, int capacity) {
        super(type);
        values = new double[capacity];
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
        return Ordering.compare(values[row], ((DoubleVector) other).values[otherRow]);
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
        out.setDouble(values[row]);
    }

    @Override
    void put(int row, Value value) {
        values[row] = value.real;
    }

    @Override
    void copyRange(ColumnVector source, int from, int count) {
        System.arraycopy(((DoubleVector) source).values, from, values, size, count);
    }

    @Override
    void copyRows(ColumnVector source, int[] rows, int from, int count) {
        double[] in = ((DoubleVector) source).values;
        double[] out = values;
        int at = size;
        for (int i = 0; i < count; i++) {
            out[at + i] = in[rows[from + i]];
        }
    }
}
