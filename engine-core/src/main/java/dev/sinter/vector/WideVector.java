package dev.sinter.vector;

import dev.sinter.types.DataType;
import java.util.Arrays;

/** Decimals of more than 18 digits, as the two halves of their unscaled values. */
public final class WideVector extends ColumnVector {
    public long[] highs;
    public long[] lows;

    public WideVector(DataType type, int capacity) {
        super(type);
        highs = new long[capacity];
        lows = new long[capacity];
    }

    @Override
    public int capacity() {
        return lows.length;
    }

    @Override
    public long retainedBytes() {
        return 16L * lows.length + nullBytes();
    }

    @Override
    public int compare(int row, ColumnVector other, int otherRow) {
        WideVector that = (WideVector) other;
        return Ordering.compare(highs[row], lows[row], that.highs[otherRow], that.lows[otherRow]);
    }

    @Override
    public long hash(int row) {
        return Hashing.of(highs[row], lows[row]);
    }

    @Override
    void resize(int capacity) {
        highs = Arrays.copyOf(highs, capacity);
        lows = Arrays.copyOf(lows, capacity);
    }

    @Override
    void get(int row, Value out) {
        out.setWide(highs[row], lows[row]);
    }

    @Override
    void put(int row, Value value) {
        highs[row] = value.high;
        lows[row] = value.low;
    }

    @Override
    void copyRange(ColumnVector source, int from, int count) {
        System.arraycopy(((WideVector) source).highs, from, highs, size, count);
        System.arraycopy(((WideVector) source).lows, from, lows, size, count);
    }

    @Override
    void copyRows(ColumnVector source, int[] rows, int from, int count) {
        WideVector that = (WideVector) source;
        for (int i = 0; i < count; i++) {
            highs[size + i] = that.highs[rows[from + i]];
            lows[size + i] = that.lows[rows[from + i]];
        }
    }
}
