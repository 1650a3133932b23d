package dev.sinter.vector;

import dev.sinter.types.StructType;
import java.util.ArrayList;
import java.util.List;

/** Structs: a row's fields are that same row of each child vector. The fields of a NULL are NULL. */
public final class StructVector extends NestedVector {
    public final ColumnVector[] fields;

    private final Value cell = new Value();
    private int capacity;

    public StructVector(StructType type, int capacity) {
        super(type);
        this.capacity = capacity;
        fields = new ColumnVector[type.size()];
        for (int i = 0; i < fields.length; i++) {
            fields[i] = ColumnVector.of(type.field(i).type(), capacity);
        }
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
    public List<Value> parts(int row) {
        List<Value> parts = new ArrayList<>(fields.length);
        for (ColumnVector field : fields) {
            parts.add(field.read(row, new Value()));
        }
        return parts;
    }

    @Override
    public void clear() {
        super.clear();
        for (ColumnVector field : fields) {
            field.clear();
        }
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
