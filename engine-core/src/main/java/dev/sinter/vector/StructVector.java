package dev.sinter.vector;

import dev.sinter.types.StructType;

/** Structs: a row's fields are that same row of each child vector. The fields of a NULL are NULL. */
public final class StructVector extends NestedVector {
    public final ColumnVector[] fields;

    private final Value cell = new Value();
    private int capacity;

    public StructVector(StructType type, int capacity) {
        super(type, capacity);
        this.capacity = capacity;
        fields = children;
    }

    /** Appends the struct made of the value last appended to each field. */
    public void appendStruct() {
        ensureCapacity(size + 1L);
        size++;
    }

    @Override
    public void set(int row, ColumnVector source, int sourceRow) {
        ColumnVector[] theirs = ((StructVector) source).fields;
        for (int i = 0; i < fields.length; i++) {
            ColumnVector field = fields[i];
            field.size = Math.max(field.size, row + 1);
            if (theirs[i].isNull(sourceRow)) {
                field.setNull(row);
            } else {
                theirs[i].get(sourceRow, cell);
                field.put(row, cell);
                if (field.nulls != null) {
                    field.nulls[row] = false;
                }
            }
        }
    }

    @Override
    public int start(int row) {
        return row;
    }

    @Override
    public int length(int row) {
        return 1;
    }

    @Override
    public void appendSince(int start) {
        appendStruct();
    }

    @Override
    public int capacity() {
        return capacity;
    }

    @Override
    public long retainedBytes() {
        long bytes = nullBytes();
        for (ColumnVector field : fields) {
            bytes += field.retainedBytes();
        }
        return bytes;
    }

    /** Field by field, with NULL lowest. */
    @Override
    public int compare(int row, ColumnVector other, int otherRow) {
        ColumnVector[] theirs = ((StructVector) other).fields;
        for (int i = 0; i < fields.length; i++) {
            int order = compareParts(fields[i], row, theirs[i], otherRow);
            if (order != 0) {
                return order;
            }
        }
        return 0;
    }

    @Override
    public long hash(int row) {
        long hash = 0;
        for (ColumnVector field : fields) {
            hash = hashPart(hash, field, row);
        }
        return Hashing.of(hash);
    }

    @Override
    void resize(int rows) {
        capacity = rows;
        for (ColumnVector field : fields) {
            field.ensureCapacity(rows);
        }
    }

    @Override
    void blank(int row) {
        for (ColumnVector field : fields) {
            field.size = Math.max(field.size, row + 1);
            field.setNull(row);
        }
    }
}
