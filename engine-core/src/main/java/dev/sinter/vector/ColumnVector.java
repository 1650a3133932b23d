package dev.sinter.vector;

import dev.sinter.SinterException;
import dev.sinter.types.DataType;
import dev.sinter.types.Layout;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A growable column of values of one type. The slot of a NULL holds an arbitrary number, or an empty string or array.
 * Code may also write straight into a subclass's array, within {@link #capacity()}, and then set {@link #size}.
 */
public abstract sealed class ColumnVector
        permits BooleanVector, IntVector, LongVector, FloatVector, DoubleVector, WideVector, BytesVector, NestedVector {
    private static final int MAX_ARRAY_LENGTH = Integer.MAX_VALUE - 16;

    public final DataType type;
    public int size;
    /** Marks the NULLs, and is false past {@link #size}. Absent until the vector has held one. */
    public boolean @Nullable [] nulls;

    private @Nullable GrowthPolicy growth;

    ColumnVector(DataType type) {
        this.type = type;
    }

    public static Class<? extends ColumnVector> classOf(Layout layout) {
        return switch (layout) {
            case BOOLEAN -> BooleanVector.class;
            case INT -> IntVector.class;
            case LONG -> LongVector.class;
            case FLOAT -> FloatVector.class;
            case DOUBLE -> DoubleVector.class;
            case WIDE -> WideVector.class;
            case BYTES -> BytesVector.class;
            case NESTED -> NestedVector.class;
        };
    }

    /** An empty vector of the class that the type's layout asks for. */
    public static ColumnVector of(DataType type, int capacity) {
        return switch (type.layout()) {
            case BOOLEAN -> new BooleanVector(type, capacity);
            case INT -> new IntVector(type, capacity);
            case LONG -> new LongVector(type, capacity);
            case FLOAT -> new FloatVector(type, capacity);
            case DOUBLE -> new DoubleVector(type, capacity);
            case WIDE -> new WideVector(type, capacity);
            case BYTES -> new BytesVector(type, capacity);
            case NESTED -> NestedVector.create(type, capacity);
        };
    }

    /** The next length of an array that has to hold {@code needed} elements. */
    public static int grown(int length, long needed) {
        if (needed > MAX_ARRAY_LENGTH) {
            throw new SinterException("54000", "A value or a batch of values is larger than 2 GB");
        }
        return (int) Math.min(MAX_ARRAY_LENGTH, Math.max(needed, 2L * length));
    }

    public abstract int capacity();

    /** The heap that this vector owns, for the memory budget. */
    public abstract long retainedBytes();

    /** Compares two rows that are not NULL, as {@link Ordering} says. */
    public abstract int compare(int row, ColumnVector other, int otherRow);

    /** Hashes a row that is not NULL, as {@link Hashing} says. */
    public abstract long hash(int row);

    abstract void resize(int capacity);

    abstract void get(int row, Value out);

    abstract void put(int row, Value value);

    abstract void copyRange(ColumnVector source, int from, int count);

    abstract void copyRows(ColumnVector source, int[] rows, int from, int count);

    /** Makes the slot of a NULL safe to read. */
    void blank(int row) {}

    public final void ensureCapacity(long rows) {
        if (rows > capacity()) {
            int capacity = nextLength(capacity(), rows, width());
            resize(capacity);
            if (nulls != null) {
                nulls = Arrays.copyOf(nulls, capacity);
            }
        }
    }

    public final boolean isNull(int row) {
        return nulls != null && nulls[row];
    }

    /** The NULL marks for writing, created if absent. */
    public final boolean[] writableNulls() {
        if (nulls == null) {
            nulls = new boolean[capacity()];
        }
        return nulls;
    }

    public final void setNull(int row) {
        writableNulls()[row] = true;
        blank(row);
    }

    /** Points a holder at a row, and returns the holder. */
    public final Value read(int row, Value out) {
        if (isNull(row)) {
            out.isNull = true;
        } else {
            get(row, out);
        }
        return out;
    }

    public final void appendNull() {
        ensureCapacity(size + 1L);
        setNull(size++);
    }

    public final void append(Value value) {
        if (value.isNull) {
            appendNull();
        } else {
            ensureCapacity(size + 1L);
            put(size++, value);
        }
    }

    /** Copies {@code count} adjacent rows of a vector of the same layout. */
    public final void appendRange(ColumnVector source, int from, int count) {
        ensureCapacity((long) size + count);
        copyRange(source, from, count);
        addWritten(source.nulls, from, count);
    }

    /** Takes in the {@code count} rows that were written past the end, with the NULL marks of another vector's rows. */
    public final void addWritten(boolean @Nullable [] marks, int from, int count) {
        if (marks != null) {
            System.arraycopy(marks, from, writableNulls(), size, count);
        }
        size += count;
    }

    /** Copies the rows of {@code source} that {@code rows[from]} to {@code rows[from + count - 1]} name. */
    public final void appendRows(ColumnVector source, int[] rows, int from, int count) {
        ensureCapacity((long) size + count);
        copyRows(source, rows, from, count);
        boolean[] sourceNulls = source.nulls;
        if (sourceNulls != null) {
            gather(sourceNulls, rows, from, count, writableNulls(), size);
        }
        size += count;
    }

    private static void gather(boolean[] in, int[] rows, int from, int count, boolean[] out, int at) {
        for (int i = 0; i < count; i++) {
            out[at + i] = in[rows[from + i]];
        }
    }

    /** Empties the vector and keeps its memory. */
    public void clear() {
        if (nulls != null) {
            Arrays.fill(nulls, 0, size, false);
        }
        size = 0;
    }

    /** Empties the vector and gives its memory up. */
    public void release() {
        clear();
        nulls = null;
        resize(0);
    }

    final long nullBytes() {
        return nulls == null ? 0 : nulls.length;
    }

    /** Puts the growth of this vector and of its parts under a rule. */
    public void growBy(GrowthPolicy rule) {
        growth = rule;
    }

    /** The bytes that the values take, without the room for more. */
    public long contentBytes() {
        return (long) size * width();
    }

    /** About how many bytes a copy of some adjacent rows takes. Unlike {@link #contentBytes}, it counts borrowed bytes. */
    public final long weigh(int from, int count) {
        long bytes = (long) width() * count;
        if (this instanceof BytesVector strings) {
            bytes += strings.bytesOf(from, count);
        } else if (this instanceof NestedVector nested) {
            for (int row = from; row < from + count; row++) {
                if (!isNull(row)) {
                    for (ColumnVector child : nested.children) {
                        bytes += child.weigh(nested.start(row), nested.length(row));
                    }
                }
            }
        }
        return bytes;
    }

    final int nextLength(int length, long needed, int width) {
        return growth == null ? grown(length, needed) : growth.grown(length, needed, width);
    }

    private int width() {
        return switch (type.layout()) {
            case BOOLEAN -> 1;
            case INT, FLOAT -> Integer.BYTES;
            case WIDE -> 2 * Long.BYTES;
            default -> Long.BYTES;
        };
    }
}
