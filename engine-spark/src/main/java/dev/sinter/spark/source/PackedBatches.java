package dev.sinter.spark.source;

import dev.sinter.table.BatchSource;
import dev.sinter.types.DataType;
import dev.sinter.vector.BatchIterator;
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
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The batches that a {@link BatchPacker} laid out, as one morsel. Strings are read where they lie. */
final class PackedBatches implements BatchSource, BatchIterator {
    private final ByteBuffer in;
    private final ColumnarBatch batch;

    PackedBatches(byte[] packed, List<DataType> types) {
        in = ByteBuffer.wrap(packed).order(ByteOrder.LITTLE_ENDIAN);
        batch = ColumnarBatch.of(types, 0);
    }

    @Override
    public int morsels() {
        return 1;
    }

    @Override
    public BatchIterator newIterator() {
        return this;
    }

    @Override
    public void open(int morsel) {
        in.rewind();
    }

    @Override
    public @Nullable ColumnarBatch next() {
        if (!in.hasRemaining()) {
            return null;
        }
        batch.clear();
        batch.size = in.getInt();
        for (ColumnVector column : batch.columns) {
            fill(column, batch.size);
        }
        return batch;
    }

    private void fill(ColumnVector vector, int rows) {
        vector.ensureCapacity(rows);
        vector.size = rows;
        if (in.get() != 0) {
            fill(vector.writableNulls(), rows);
        }
        if (vector instanceof BooleanVector booleans) {
            fill(booleans.values, rows);
        } else if (vector instanceof IntVector ints) {
            fill(ints.values, rows);
        } else if (vector instanceof LongVector longs) {
            fill(longs.values, rows);
        } else if (vector instanceof FloatVector floats) {
            skip(rows * Float.BYTES).asFloatBuffer().get(floats.values, 0, rows);
        } else if (vector instanceof DoubleVector doubles) {
            skip(rows * Double.BYTES).asDoubleBuffer().get(doubles.values, 0, rows);
        } else if (vector instanceof WideVector wide) {
            fill(wide.highs, rows);
            fill(wide.lows, rows);
        } else if (vector instanceof BytesVector bytes) {
            bytes.borrow(in.array());
            fill(bytes.lengths, rows);
            for (int row = 0; row < rows; row++) {
                bytes.starts[row] = in.position();
                in.position(in.position() + bytes.lengths[row]);
            }
        } else {
            fillNested((NestedVector) vector, rows);
        }
    }

    private void fillNested(NestedVector vector, int rows) {
        int parts = rows;
        if (vector instanceof RangeVector ranges) {
            fill(ranges.starts, rows);
            fill(ranges.lengths, rows);
            parts = in.getInt();
        }
        for (ColumnVector child : vector.children) {
            fill(child, parts);
        }
    }

    private void fill(boolean[] values, int count) {
        for (int i = 0; i < count; i++) {
            values[i] = in.get() != 0;
        }
    }

    private void fill(int[] values, int count) {
        skip(count * Integer.BYTES).asIntBuffer().get(values, 0, count);
    }

    private void fill(long[] values, int count) {
        skip(count * Long.BYTES).asLongBuffer().get(values, 0, count);
    }

    /** A view of the bytes that are passed over. */
    private ByteBuffer skip(int bytes) {
        ByteBuffer view = in.slice().order(in.order());
        in.position(in.position() + bytes);
        return view;
    }
}
