package dev.sinter.vector;

import dev.sinter.types.DataType;
import java.util.ArrayList;
import java.util.List;

/** Some rows as one vector for each column. It counts its rows itself, since it may have no columns. */
public final class ColumnarBatch {
    /** The rows that a source puts in one batch: enough to repay a call, few enough to stay in the first-level cache. */
    public static final int ROWS = DebugFlags.BATCH_ROWS;

    public final ColumnVector[] columns;
    public int size;

    public ColumnarBatch(ColumnVector[] columns, int size) {
        this.columns = columns;
        this.size = size;
    }

    /** An empty batch with room for {@code capacity} rows. */
    public static ColumnarBatch of(List<DataType> types, int capacity) {
        ColumnVector[] columns = new ColumnVector[types.size()];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = ColumnVector.of(types.get(i), capacity);
        }
        return new ColumnarBatch(columns, 0);
    }

    public List<DataType> types() {
        List<DataType> types = new ArrayList<>(columns.length);
        for (ColumnVector column : columns) {
            types.add(column.type);
        }
        return types;
    }

    /** An empty batch with this one's types. */
    public ColumnarBatch emptyLike(int capacity) {
        ColumnVector[] empty = new ColumnVector[columns.length];
        for (int i = 0; i < empty.length; i++) {
            empty[i] = ColumnVector.of(columns[i].type, capacity);
        }
        return new ColumnarBatch(empty, 0);
    }

    /** A copy that shares no memory with this batch. */
    public ColumnarBatch copy() {
        ColumnarBatch copy = emptyLike(size);
        copy.appendRange(this, 0, size);
        return copy;
    }

    /** Declares the rows that were written straight into the vectors' arrays. */
    public void setSize(int rows) {
        size = rows;
        for (ColumnVector column : columns) {
            column.size = rows;
        }
    }

    public void append(Value[] row) {
        for (int i = 0; i < columns.length; i++) {
            columns[i].append(row[i]);
        }
        size++;
    }

    public void appendRange(ColumnarBatch source, int from, int count) {
        for (int i = 0; i < columns.length; i++) {
            columns[i].appendRange(source.columns[i], from, count);
        }
        size += count;
    }

    /** Copies the rows of {@code source} that {@code rows[from]} to {@code rows[from + count - 1]} name. */
    public void appendRows(ColumnarBatch source, int[] rows, int from, int count) {
        for (int i = 0; i < columns.length; i++) {
            columns[i].appendRows(source.columns[i], rows, from, count);
        }
        size += count;
    }

    public void clear() {
        for (ColumnVector column : columns) {
            column.clear();
        }
        size = 0;
    }

    /** As {@link ColumnVector#weigh}. */
    public long weigh(int from, int count) {
        long bytes = 0;
        for (ColumnVector column : columns) {
            bytes += column.weigh(from, count);
        }
        return bytes;
    }

    public long retainedBytes() {
        long bytes = 0;
        for (ColumnVector column : columns) {
            bytes += column.retainedBytes();
        }
        return bytes;
    }

    /** The bytes that the values take, without the room for more. */
    public long contentBytes() {
        long bytes = 0;
        for (ColumnVector column : columns) {
            bytes += column.contentBytes();
        }
        return bytes;
    }
}
