package dev.sinter.volcano;

import dev.sinter.types.DataType;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.GrowthPolicy;
import dev.sinter.vector.NestedVector;
import dev.sinter.vector.Value;
import dev.sinter.vector.ValueLimits;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows collected into batches. */
public final class RowBatches implements BatchIterator, GrowthPolicy {
    private final RowIterator rows;
    private final ColumnarBatch batch;
    private boolean more;
    private long grownBytes;

    public RowBatches(RowIterator rows, List<DataType> types) {
        this.rows = rows;
        this.batch = ColumnarBatch.of(types, 0);
        for (ColumnVector column : batch.columns) {
            if (column instanceof BytesVector || column instanceof NestedVector) {
                column.growBy(this);
            }
        }
    }

    @Override
    public void open(int morsel) {
        rows.open(morsel);
        more = true;
    }

    @Override
    public @Nullable ColumnarBatch next() {
        batch.clear();
        while (more && batch.size < ColumnarBatch.ROWS && !isOverweight()) {
            Value[] row = rows.next();
            if (row == null) {
                more = false;
            } else {
                batch.append(row);
            }
        }
        return batch.size == 0 ? null : batch;
    }

    @Override
    public void close() {
        rows.close();
    }

    @Override
    public int grown(int length, long needed, int width) {
        int next = ColumnVector.grown(length, needed);
        grownBytes += (long) (next - length) * width;
        if (grownBytes > ValueLimits.BATCH_BYTES) {
            ValueLimits.checkRow(batch.contentBytes() - ValueLimits.BATCH_BYTES + (needed - length) * width);
        }
        return next;
    }

    private boolean isOverweight() {
        return grownBytes > ValueLimits.BATCH_BYTES && batch.contentBytes() > ValueLimits.BATCH_BYTES;
    }
}
