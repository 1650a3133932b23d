package dev.sinter.runtime;

import dev.sinter.context.MemoryBudget;
import dev.sinter.context.QueryContext;
import dev.sinter.types.DataType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The batch that generated code writes rows to. Its vectors stay the same objects, though their arrays may change. */
public final class BatchWriter {
    /** Room for a nearly ready batch and the rows of one more input batch. */
    private static final int FULL = 2 * ColumnarBatch.ROWS;

    public final ColumnarBatch batch;

    private final @Nullable Consumer<ColumnarBatch> target;
    private final MemoryBudget.Reservation memory;
    private final ColumnarBatch view;
    private boolean forwarded;
    private int size;
    private int capacity;
    private int ready = ColumnarBatch.ROWS;

    /** With a target, full batches go to it. Without one they grow until they are taken. */
    public BatchWriter(List<DataType> types, QueryContext context, @Nullable Consumer<ColumnarBatch> target) {
        this.batch = ColumnarBatch.of(types, 0);
        this.view = new ColumnarBatch(new ColumnVector[types.size()], 0);
        this.target = target;
        this.memory = context.memory().reservation("a batch of rows");
    }

    /** Returns the position of a new row, every column of which the caller then sets. */
    public int addRow() {
        if (size == capacity) {
            makeRoom();
        }
        return size++;
    }

    /** Takes some columns of a cursor's next batch, without copying them. Returns false if there is none. */
    public boolean forward(BatchCursor cursor, int[] positions) {
        if (!cursor.nextBatch()) {
            return false;
        }
        ColumnarBatch input = cursor.batch;
        for (int i = 0; i < positions.length; i++) {
            view.columns[i] = input.columns[positions[i]];
        }
        view.size = input.size;
        if (target != null) {
            target.accept(view);
        } else {
            forwarded = true;
            ready = 0;
        }
        return true;
    }

    /** Sends the rows so far to the target. */
    public void flush() {
        ColumnarBatch rows = take();
        if (rows != null && target != null) {
            target.accept(rows);
        }
        clear();
    }

    boolean isReady() {
        return size >= ready;
    }

    @Nullable
    ColumnarBatch take() {
        batch.setSize(size);
        return forwarded ? view : size == 0 ? null : batch;
    }

    void clear() {
        batch.clear();
        size = 0;
        forwarded = false;
        ready = ColumnarBatch.ROWS;
    }

    void close() {
        memory.release();
    }

    private void makeRoom() {
        if (target != null && capacity >= FULL) {
            flush();
            return;
        }
        capacity = ColumnVector.grown(capacity, capacity < FULL / 8 ? 8L * capacity + 4 : FULL);
        if (capacity > FULL) {
            memory.resize(2 * batch.retainedBytes());
        }
        for (ColumnVector column : batch.columns) {
            column.ensureCapacity(capacity);
        }
    }
}
