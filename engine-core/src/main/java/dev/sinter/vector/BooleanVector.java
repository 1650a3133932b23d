package dev.sinter.vector;

import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import java.util.Arrays;

/** Booleans. */
public final class BooleanVector extends ColumnVector {
    /** Stands where a nested value has no vector yet. */
    public static final BooleanVector NONE = new BooleanVector(AtomicType.NULL, 0);

    public boolean[] values;

    public BooleanVector(DataType type, int capacity) {
        super(type);
        values = new boolean[capacity];
    }

    @Override
    public int capacity() {
        return values.length;
    }

    @Override
    public long retainedBytes() {
        return values.length + nullBytes();
    }

    @Override
    public int compare(int row, ColumnVector other, int otherRow) {
        return Boolean.compare(values[row], ((BooleanVector) other).values[otherRow]);
    }

    @Override
    public long hash(int row) {
        return Hashing.of(values[row] ? 1L : 0L);
    }

    @Override
    void resize(int capacity) {
        values = Arrays.copyOf(values, capacity);
    }

    @Override
    void get(int row, Value out) {
        out.setBoolean(values[row]);
    }

    @Override
    void put(int row, Value value) {
        values[row] = value.low != 0;
    }

    @Override
    void copyRange(ColumnVector source, int from, int count) {
        System.arraycopy(((BooleanVector) source).values, from, values, size, count);
    }

    @Override
    void copyRows(ColumnVector source, int[] rows, int from, int count) {
        boolean[] in = ((BooleanVector) source).values;
        boolean[] out = values;
        int at = size;
        for (int i = 0; i < count; i++) {
            out[at + i] = in[rows[from + i]];
        }
    }
}
