package dev.sinter.vector;

import org.jspecify.annotations.Nullable;

/** Measures rows, so that a batch can be cut by its bytes as well as by its rows. */
public final class RowBytes {
    private static final int RANGE_BYTES = 8;

    private RowBytes() {}

    /** Whether values of a vector's type differ in size. */
    public static boolean varies(ColumnVector vector) {
        return vector instanceof BytesVector || vector instanceof NestedVector;
    }

    /** The bytes in use of a batch whose values were copied in, as opposed to borrowed. It does not look at each row. */
    public static long used(ColumnarBatch batch) {
        long bytes = 0;
        for (ColumnVector column : batch.columns) {
            bytes += used(column);
        }
        return bytes;
    }

    private static long used(ColumnVector vector) {
        long bytes = (long) fixedBytes(vector) * vector.size;
        if (vector instanceof BytesVector strings) {
            bytes += strings.usedBytes();
        } else if (vector instanceof NestedVector nested) {
            for (ColumnVector child : nested.children) {
                bytes += used(child);
            }
        }
        return bytes;
    }

    /**
     * How many of {@code count} rows, from place {@code from} on, fit in so many bytes: at least one.
     *
     * @param order the row at each place, or null if that is the place itself
     */
    public static int fitting(ColumnarBatch batch, int @Nullable [] order, int from, int count, long bytes) {
        long fixed = 0;
        boolean varies = false;
        for (ColumnVector column : batch.columns) {
            fixed += fixedBytes(column);
            varies |= varies(column);
        }
        if (!varies) {
            return (int) Math.max(1, Math.min(count, bytes / Math.max(1, fixed)));
        }
        long left = bytes;
        for (int i = 0; i < count; i++) {
            int row = order == null ? from + i : order[from + i];
            left -= fixed;
            for (ColumnVector column : batch.columns) {
                left -= contentBytes(column, row);
            }
            if (left < 0) {
                return Math.max(1, i);
            }
        }
        return count;
    }

    private static int fixedBytes(ColumnVector vector) {
        return switch (vector.type.layout()) {
            case BOOLEAN -> 1;
            case INT, FLOAT -> Integer.BYTES;
            case LONG, DOUBLE -> Long.BYTES;
            case WIDE -> 2 * Long.BYTES;
            case BYTES, NESTED -> RANGE_BYTES;
        };
    }

    /** The bytes of one value, beyond those that every value of its type takes. */
    public static long contentBytes(ColumnVector vector, int row) {
        if (vector instanceof BytesVector strings) {
            return strings.lengths[row];
        }
        long bytes = 0;
        if (vector instanceof NestedVector nested && !nested.isNull(row)) {
            int start = nested.start(row);
            int length = nested.length(row);
            for (ColumnVector child : nested.children) {
                bytes += (long) fixedBytes(child) * length;
                for (int i = 0; varies(child) && i < length; i++) {
                    bytes += contentBytes(child, start + i);
                }
            }
        }
        return bytes;
    }
}
