package dev.sinter.vector;

import dev.sinter.types.ArrayType;
import dev.sinter.types.DataType;
import dev.sinter.types.MapType;
import dev.sinter.types.ObjectType;
import dev.sinter.types.StructType;
import java.util.AbstractList;
import java.util.List;
import java.util.Objects;

/** Values whose parts lie in child vectors. */
public abstract sealed class NestedVector extends ColumnVector permits RangeVector, StructVector, ObjectVector {
    /** The elements; the keys and the values; or the fields. A value is the same range of each. */
    public final ColumnVector[] children;

    NestedVector(DataType type, int capacity) {
        super(type);
        List<DataType> types = type.children();
        children = new ColumnVector[types.size()];
        for (int i = 0; i < children.length; i++) {
            children[i] = ColumnVector.of(types.get(i), capacity);
        }
    }

    static NestedVector create(DataType type, int capacity) {
        if (type instanceof StructType struct) {
            return new StructVector(struct, capacity);
        }
        if (type instanceof ObjectType object) {
            return new ObjectVector(object, capacity);
        }
        return type instanceof MapType map ? new MapVector(map, capacity) : new ArrayVector((ArrayType) type, capacity);
    }

    /** Copies in a value that is not NULL. Rows may be set in any order, each once. */
    public abstract void set(int row, ColumnVector source, int sourceRow);

    /** A row's elements, fields, or keys and values in turn. It allocates: for literals, results and slow paths. */
    public final List<Value> parts(int row) {
        // A holder takes twenty times the room of an integer, so each is made only when it is asked for.
        return new AbstractList<>() {
            @Override
            public Value get(int index) {
                Objects.checkIndex(index, size());
                return children[index % children.length].read(start(row) + index / children.length, new Value());
            }

            @Override
            public int size() {
                return length(row) * children.length;
            }
        };
    }

    /** Where a row's parts start in the children. */
    public abstract int start(int row);

    /** How many rows of each child a row takes: for a struct, one. */
    public abstract int length(int row);

    /** Appends the value made of the parts appended since the children had {@code start} of them. */
    public abstract void appendSince(int start);

    @Override
    public final void clear() {
        super.clear();
        for (ColumnVector child : children) {
            child.clear();
        }
    }

    @Override
    public final void release() {
        super.release();
        for (ColumnVector child : children) {
            child.release();
        }
    }

    /** Compares two parts, with NULL lowest. */
    static int compareParts(ColumnVector left, int leftRow, ColumnVector right, int rightRow) {
        boolean leftNull = left.isNull(leftRow);
        boolean rightNull = right.isNull(rightRow);
        return leftNull || rightNull ? Boolean.compare(rightNull, leftNull) : left.compare(leftRow, right, rightRow);
    }

    /** The hash of what came before and of one more part. */
    static long hashPart(long before, ColumnVector parts, int row) {
        return Hashing.combine(before, parts.isNull(row) ? Hashing.NULL : parts.hash(row));
    }

    @Override
    final void get(int row, Value out) {
        out.setNested(this, row);
    }

    @Override
    final void put(int row, Value value) {
        set(row, value.vector, value.position);
    }

    @Override
    final void copyRange(ColumnVector source, int from, int count) {
        for (int i = 0; i < count; i++) {
            copy(size + i, source, from + i);
        }
    }

    @Override
    final void copyRows(ColumnVector source, int[] rows, int from, int count) {
        for (int i = 0; i < count; i++) {
            copy(size + i, source, rows[from + i]);
        }
    }

    private void copy(int row, ColumnVector source, int sourceRow) {
        if (source.isNull(sourceRow)) {
            blank(row);
        } else {
            set(row, source, sourceRow);
        }
    }

    @Override
    public final void growBy(GrowthPolicy rule) {
        super.growBy(rule);
        for (ColumnVector child : children) {
            child.growBy(rule);
        }
    }

    @Override
    public final long contentBytes() {
        long bytes = super.contentBytes();
        for (ColumnVector child : children) {
            bytes += child.contentBytes();
        }
        return bytes;
    }
}
