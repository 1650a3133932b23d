package dev.sinter.spark.source;

import dev.sinter.types.DataType;
import dev.sinter.vector.BooleanVector;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.DoubleVector;
import dev.sinter.vector.FloatVector;
import dev.sinter.vector.IntVector;
import dev.sinter.vector.LongVector;
import dev.sinter.vector.NestedVector;
import dev.sinter.vector.RangeVector;
import dev.sinter.vector.WideVector;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;

/** Lays batches out as bytes, column by column, for {@link PackedBatches} to read. */
final class BatchPacker {
    private final ColumnarBatch pending;
    private ByteBuffer out = ByteBuffer.allocate(1 << 10).order(ByteOrder.LITTLE_ENDIAN);

    BatchPacker(List<DataType> types) {
        pending = ColumnarBatch.of(types, 0);
    }

    /** The copy gathers small batches, and drops whatever else the source's nested vectors hold. */
    void add(ColumnarBatch batch, int from, int count) {
        pending.appendRange(batch, from, count);
        if (pending.size >= ColumnarBatch.ROWS || pending.contentBytes() > 1 << 20) {
            flush();
        }
    }

    /** The bytes so far, less those of the last few rows. */
    int bytes() {
        return out.position();
    }

    /** All rows that were added since the last call. */
    byte[] take() {
        flush();
        byte[] packed = Arrays.copyOf(out.array(), out.position());
        out.clear();
        return packed;
    }

    private void flush() {
        if (pending.size > 0) {
            next(1, Integer.BYTES).putInt(pending.size);
            for (ColumnVector column : pending.columns) {
                put(column, pending.size);
            }
            pending.clear();
        }
    }

    private void put(ColumnVector vector, int rows) {
        next(1, 1).put((byte) (vector.nulls == null ? 0 : 1));
        if (vector.nulls != null) {
            put(vector.nulls, rows);
        }
        if (vector instanceof BooleanVector booleans) {
            put(booleans.values, rows);
        } else if (vector instanceof IntVector ints) {
            put(ints.values, rows);
        } else if (vector instanceof LongVector longs) {
            put(longs.values, rows);
        } else if (vector instanceof FloatVector floats) {
            next(rows, Float.BYTES).asFloatBuffer().put(floats.values, 0, rows);
        } else if (vector instanceof DoubleVector doubles) {
            next(rows, Double.BYTES).asDoubleBuffer().put(doubles.values, 0, rows);
        } else if (vector instanceof WideVector wide) {
            put(wide.highs, rows);
            put(wide.lows, rows);
        } else if (vector instanceof BytesVector bytes) {
            put(bytes.lengths, rows);
            for (int row = 0; row < rows; row++) {
                reserve(bytes.lengths[row]);
                out.put(bytes.data, bytes.starts[row], bytes.lengths[row]);
            }
        } else {
            putNested((NestedVector) vector, rows);
        }
    }

    private void putNested(NestedVector vector, int rows) {
        int parts = rows;
        if (vector instanceof RangeVector ranges) {
            put(ranges.starts, rows);
            put(ranges.lengths, rows);
            parts = vector.children[0].size;
            next(1, Integer.BYTES).putInt(parts);
        }
        for (ColumnVector child : vector.children) {
            put(child, parts);
        }
    }

    private void put(boolean[] values, int count) {
        reserve(count);
        for (int i = 0; i < count; i++) {
            out.put((byte) (values[i] ? 1 : 0));
        }
    }

    private void put(int[] values, int count) {
        next(count, Integer.BYTES).asIntBuffer().put(values, 0, count);
    }

    private void put(long[] values, int count) {
        next(count, Long.BYTES).asLongBuffer().put(values, 0, count);
    }

    /** A view of the room for so many values, which the caller fills. */
    private ByteBuffer next(int count, int width) {
        reserve((long) count * width);
        ByteBuffer view = out.slice().order(out.order());
        out.position(out.position() + count * width);
        return view;
    }

    private void reserve(long bytes) {
        if (bytes > out.remaining()) {
            int capacity = ColumnVector.grown(out.capacity(), out.position() + bytes);
            out = ByteBuffer.allocate(capacity).order(out.order()).put(out.flip());
        }
    }
}
