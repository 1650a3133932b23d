package dev.sinter.runtime;

import dev.sinter.context.MemoryBudget;
import dev.sinter.context.QueryContext;
import dev.sinter.spill.SpilledRun;
import dev.sinter.types.DataType;
import dev.sinter.types.ObjectType;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.NestedVector;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The batch that generated code writes rows to. Its vectors stay the same objects, though their arrays may change. */
public final class BatchWriter {
    /** Room for a nearly ready batch and the rows of one more input batch. */
    private static final int FULL = 2 * ColumnarBatch.ROWS;

    /** How many rows may be added before the batch is measured again. */
    private static final int STEP_ROWS = 64;

    /** What a batch may hold, beyond the fixed part of its rows, before it counts as large. */
    private static final long USUAL_BYTES = 1 << 20;

    private static final long MAX_BYTES = 64 << 20;

    public final ColumnarBatch batch;

    private final @Nullable Consumer<ColumnarBatch> target;
    private final MemoryBudget.Reservation memory;
    private final ColumnarBatch view;
    private final QueryContext context;
    private final List<DataType> types;
    private final long usualBytes;
    private final int step;
    private long measuredBytes;
    private int checkpoint;

    /** The rows at which a large batch is passed on, or set aside on disk if there is no target. */
    private int fullRows = Integer.MAX_VALUE;

    private @Nullable SpilledRun setAside;
    private @Nullable BatchIterator replay;
    private boolean forwarded;
    private int size;
    private int capacity;
    private int ready = ColumnarBatch.ROWS;

    /** With a target, full batches go to it. Without one they grow, and at last spill, until they are taken. */
    public BatchWriter(List<DataType> types, QueryContext context, @Nullable Consumer<ColumnarBatch> target) {
        this.batch = ColumnarBatch.of(types, 0);
        this.view = new ColumnarBatch(new ColumnVector[types.size()], 0);
        this.target = target;
        this.context = context;
        this.types = types;
        this.usualBytes = USUAL_BYTES + 24L * FULL * types.size();
        boolean fixedWidth = true;
        for (ColumnVector column : batch.columns) {
            fixedWidth &= !(column instanceof BytesVector || column instanceof NestedVector);
        }
        this.step = fixedWidth ? 4 * FULL : STEP_ROWS;
        this.memory = context.memory().reservation("a batch of rows");
    }

    /** Returns the position of a new row, every column of which the caller then sets. */
    public int addRow() {
        if (size == checkpoint) {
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
        if (setAside != null) {
            setAside.append(batch);
            replay = setAside.iterator();
            return takeRest();
        }
        return forwarded ? view : size == 0 ? null : batch;
    }

    /** The next of the batches that were set aside, which all go before any new row. */
    @Nullable
    ColumnarBatch takeRest() {
        ColumnarBatch next = replay == null ? null : replay.next();
        if (next == null) {
            dropSetAside();
        }
        return next;
    }

    void dropSetAside() {
        if (setAside != null) {
            setAside.close();
            setAside = null;
            replay = null;
        }
    }

    void clear() {
        batch.clear();
        size = 0;
        checkpoint = Math.min(step, Math.min(capacity, fullRows));
        forwarded = false;
        ready = Math.min(ColumnarBatch.ROWS, fullRows / 2 + 1);
    }

    void close() {
        dropSetAside();
        memory.release();
    }

    private void makeRoom() {
        measure();
        if (target != null && (size >= fullRows || (size == capacity && capacity >= FULL))) {
            flush();
        } else if (size >= fullRows) {
            if (setAside == null) {
                setAside = context.spills().run(types);
            }
            batch.setSize(size);
            setAside.append(batch);
            clear();
            ready = 0;
        } else {
            if (size == capacity) {
                grow();
            }
            checkpoint = Math.min(size + Math.min(step, size + 4), Math.min(capacity, fullRows));
        }
    }

    /** The vectors keep their arrays, so only growth tells that the rows so far are large. */
    private void measure() {
        long bytes = batch.retainedBytes();
        if (bytes <= measuredBytes || bytes <= usualBytes || size == 0) {
            return;
        }
        measuredBytes = bytes;
        ready = Math.min(ready, size);
        // An array that doubles needs room for both copies.
        if (target != null || bytes > MAX_BYTES || !memory.tryResize(3 * bytes)) {
            memory.resize(bytes - usualBytes);
            if (target != null || !holdsObjects()) {
                fullRows = size;
            }
        }
    }

    private boolean holdsObjects() {
        for (DataType type : types) {
            if (type instanceof ObjectType) {
                return true;
            }
        }
        return false;
    }

    private void grow() {
        capacity = ColumnVector.grown(capacity, capacity < FULL / 8 ? 8L * capacity + 4 : FULL);
        for (ColumnVector column : batch.columns) {
            column.ensureCapacity(capacity);
        }
    }
}
