package dev.sinter.vector;

import dev.sinter.types.ArrayType;
import java.util.Arrays;

/** Arrays, each a range of one child vector that holds all their elements. */
public final class ArrayVector extends ColumnVector {
    public final ColumnVector elements;
    public int[] starts;
    public int[] lengths;

    public ArrayVector(ArrayType type, int capacity) {
        super(type);
        elements = ColumnVector.of(type.element(), 0);
        starts = new int[capacity];
        lengths = new int[capacity];
    }

    /** Appends the array made of the elements appended since the child had {@code start} of them. */
    public void appendArray(int start) {
        ensureCapacity(size + 1L);
        starts[size] = start;
        lengths[size++] = elements.size - start;
    }

    /** Copies an array in. Rows may be set in any order, each once. */
    public void set(int row, ColumnVector source, int sourceRow) {
        ArrayVector that = (ArrayVector) source;
        starts[row] = elements.size;
        lengths[row] = that.lengths[sourceRow];
        elements.appendRange(that.elements, that.starts[sourceRow], that.lengths[sourceRow]);
    }

    @Override
    public void clear() {
        super.clear();
        elements.clear();
    }

    @Override
    public int capacity() {
        return starts.length;
    }

    @Override
    public long retainedBytes() {
        return elements.retainedBytes() + 8L * starts.length + nullBytes();
    }

    /** Element by element, with NULL lowest; a prefix comes before the longer array. */
    @Override
    public int compare(int row, ColumnVector other, int otherRow) {
        ArrayVector that = (ArrayVector) other;
        int common = Math.min(lengths[row], that.lengths[otherRow]);
        for (int i = 0; i < common; i++) {
            int mine = starts[row] + i;
            int theirs = that.starts[otherRow] + i;
            boolean mineNull = elements.isNull(mine);
            boolean theirsNull = that.elements.isNull(theirs);
            int order = mineNull || theirsNull
                    ? Boolean.compare(theirsNull, mineNull)
                    : elements.compare(mine, that.elements, theirs);
            if (order != 0) {
                return order;
            }
        }
        return Integer.compare(lengths[row], that.lengths[otherRow]);
    }

    @Override
    public long hash(int row) {
        long hash = lengths[row];
        for (int i = starts[row]; i < starts[row] + lengths[row]; i++) {
            hash = Hashing.combine(hash, elements.isNull(i) ? Hashing.NULL : elements.hash(i));
        }
        return Hashing.of(hash);
    }

    @Override
    void resize(int capacity) {
        starts = Arrays.copyOf(starts, capacity);
        lengths = Arrays.copyOf(lengths, capacity);
    }

    @Override
    void blank(int row) {
        starts[row] = 0;
        lengths[row] = 0;
    }

    @Override
    void get(int row, Value out) {
        out.setNested(this, row);
    }

    @Override
    void put(int row, Value value) {
        set(row, value.vector, value.position);
    }

    @Override
    void copyRange(ColumnVector source, int from, int count) {
        for (int i = 0; i < count; i++) {
            set(size + i, source, from + i);
        }
    }

    @Override
    void copyRows(ColumnVector source, int[] rows, int from, int count) {
        for (int i = 0; i < count; i++) {
            set(size + i, source, rows[from + i]);
        }
    }
}
