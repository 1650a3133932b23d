package dev.sinter.vector;

import dev.sinter.types.DataType;
import java.util.Arrays;

/** Floats. */
public final class FloatVector extends ColumnVector {
    public float[] values;

    public FloatVector(DataType type, int capacity) {
        super(type);
        values = new float[capacity];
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
        return Ordering.compare(values[row], ((FloatVector) other).values[otherRow]);
    }

    @Override
    public long hash(int row) {
        return Hashing.of((double) values[row]);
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
        values[row] = (float) value.real;
    }

    @Override
    void copyRange(ColumnVector source, int from, int count) {
        System.arraycopy(((FloatVector) source).values, from, values, size, count);
    }

    @Override
    void copyRows(ColumnVector source, int[] rows, int from, int count) {
        float[] in = ((FloatVector) source).values;
        float[] out = values;
        int at = size;
        for (int i = 0; i < count; i++) {
            out[at + i] = in[rows[from + i]];
        }
    }
}
