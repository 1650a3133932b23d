package dev.sinter.vector;

import dev.sinter.types.DataType;
import java.util.Arrays;

/** Arrays or maps: each value is the same range of every child vector. */
public abstract sealed class RangeVector extends NestedVector permits ArrayVector, MapVector {
    public int[] starts;
    public int[] lengths;

    RangeVector(DataType type, int capacity) {
        super(type, 0);
        starts = new int[capacity];
        lengths = new int[capacity];
    }

    @Override
    public final void appendSince(int start) {
        ensureCapacity(size + 1L);
        starts[size] = start;
        lengths[size++] = children[0].size - start;
    }

    @Override
    public final void set(int row, ColumnVector source, int sourceRow) {
        RangeVector that = (RangeVector) source;
        starts[row] = children[0].size;
        lengths[row] = that.lengths[sourceRow];
        for (int i = 0; i < children.length; i++) {
            children[i].appendRange(that.children[i], that.starts[sourceRow], that.lengths[sourceRow]);
        }
    }

    @Override
    public final int start(int row) {
        return starts[row];
    }

    @Override
    public final int length(int row) {
        return lengths[row];
    }

    @Override
    public final int capacity() {
        return starts.length;
    }

    @Override
    public final long retainedBytes() {
        long bytes = 8L * starts.length + nullBytes();
        for (ColumnVector child : children) {
            bytes += child.retainedBytes();
        }
        return bytes;
    }

    /** Entry by entry, with NULL lowest; a prefix comes before the longer value. */
    @Override
    public final int compare(int row, ColumnVector other, int otherRow) {
        RangeVector that = (RangeVector) other;
        int common = Math.min(lengths[row], that.lengths[otherRow]);
        for (int i = 0; i < common; i++) {
            for (int child = 0; child < children.length; child++) {
                int order =
                        compareParts(children[child], starts[row] + i, that.children[child], that.starts[otherRow] + i);
                if (order != 0) {
                    return order;
                }
            }
        }
        return Integer.compare(lengths[row], that.lengths[otherRow]);
    }

    @Override
    public final long hash(int row) {
        long hash = lengths[row];
        for (ColumnVector child : children) {
            for (int i = starts[row]; i < starts[row] + lengths[row]; i++) {
                hash = hashPart(hash, child, i);
            }
        }
        return Hashing.of(hash);
    }

    @Override
    final void resize(int capacity) {
        starts = Arrays.copyOf(starts, capacity);
        lengths = Arrays.copyOf(lengths, capacity);
    }

    @Override
    final void blank(int row) {
        starts[row] = 0;
        lengths[row] = 0;
    }
}
