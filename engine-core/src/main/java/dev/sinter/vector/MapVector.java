package dev.sinter.vector;

import dev.sinter.types.MapType;

/** Maps, each a range of two child vectors that hold all their keys and all their values. */
public final class MapVector extends RangeVector {
    public final ColumnVector keys;
    public final ColumnVector values;

    public MapVector(MapType type, int capacity) {
        super(type, capacity);
        keys = children[0];
        values = children[1];
    }

    /** Appends the map made of the entries appended since the children had {@code start} of them, unchecked. */
    public void appendMap(int start) {
        appendSince(start);
    }
}
