package dev.sinter.vector;

import dev.sinter.types.ArrayType;

/** Arrays, each a range of one child vector that holds all their elements. */
public final class ArrayVector extends RangeVector {
    public final ColumnVector elements;

    public ArrayVector(ArrayType type, int capacity) {
        super(type, capacity);
        elements = children[0];
    }

    /** Becomes one array of so many elements, each of which the caller then sets. */
    public void reset(int count) {
        clear();
        elements.ensureCapacity(count);
        elements.size = count;
        appendArray(0);
    }

    /** Appends the array made of the elements appended since the child had {@code start} of them. */
    public void appendArray(int start) {
        appendSince(start);
    }
}
