package dev.sinter.storage;

import dev.sinter.memory.MemoryBudget;
import dev.sinter.storage.ChangeBuilder.Shape;
import dev.sinter.types.Schema;
import dev.sinter.vector.BatchSink;
import dev.sinter.vector.BooleanVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.LongVector;
import org.jspecify.annotations.Nullable;

/** Divides one worker's rows into ids to delete and rows to append. */
final class ChangeSink implements BatchSink {
    final IdSet deleted = new IdSet();
    final @Nullable RowGroupSink rows;
    long count;

    private final Shape shape;
    private final Schema schema;

    /** It is the query's own and not the tables', so that rows can be deleted when there is no room for another. */
    private final MemoryBudget.Reservation idMemory;

    private int[] selection = {};

    ChangeSink(Shape shape, Schema schema, @Nullable RowGroupSink rows, MemoryBudget.Reservation idMemory) {
        this.shape = shape;
        this.schema = schema;
        this.rows = rows;
        this.idMemory = idMemory;
    }

    @Override
    public void accept(int morsel, ColumnarBatch batch) {
        count += batch.size;
        if (rows == null) {
            delete(batch.columns[0], batch.size);
        } else if (shape == Shape.CHANGES) {
            delete(batch.columns[schema.size()], batch.size);
            ColumnarBatch appended = toAppend(batch);
            if (appended != null) {
                rows.accept(morsel, appended);
            }
        } else {
            rows.accept(morsel, batch);
        }
    }

    private void delete(ColumnVector ids, int size) {
        long[] values = ((LongVector) ids).values;
        for (int row = 0; row < size; row++) {
            if (!ids.isNull(row)) {
                deleted.add(values[row]);
            }
        }
        idMemory.resize(deleted.retainedBytes());
    }

    private @Nullable ColumnarBatch toAppend(ColumnarBatch batch) {
        BooleanVector wanted = (BooleanVector) batch.columns[schema.size() + 1];
        if (selection.length < batch.size) {
            selection = new int[batch.size];
        }
        int kept = 0;
        for (int row = 0; row < batch.size; row++) {
            selection[kept] = row;
            kept += wanted.values[row] && !wanted.isNull(row) ? 1 : 0;
        }
        if (kept == 0 || kept == batch.size) {
            return kept == 0 ? null : batch;
        }
        ColumnarBatch some = ColumnarBatch.of(schema.types(), kept);
        for (int i = 0; i < some.columns.length; i++) {
            some.columns[i].appendRows(batch.columns[i], selection, 0, kept);
        }
        some.size = kept;
        return some;
    }

    @Override
    public void finish() {
        if (rows != null) {
            rows.finish();
        }
    }

    void releaseMemory() {
        idMemory.release();
        if (rows != null) {
            rows.releaseMemory();
        }
    }
}
