package dev.sinter.runtime;

import dev.sinter.memory.MemoryBudget;
import dev.sinter.query.QueryContext;
import dev.sinter.spill.SpilledRun;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.ObjectType;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.GrowthPolicy;
import dev.sinter.vector.IntVector;
import dev.sinter.vector.NestedVector;
import dev.sinter.vector.ValueLimits;
import dev.sinter.vector.dictionary.Decoder;
import dev.sinter.vector.dictionary.Dictionary;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The batch that generated code writes rows to. Its vectors stay the same objects, though their arrays may change. */
public final class BatchWriter implements GrowthPolicy {
    /** Room for a nearly ready batch and the rows of one more input batch. */
    private static final int FULL = 2 * ColumnarBatch.ROWS;

    /** How many rows may be added before the batch is measured again. */
    private static final int STEP_ROWS = 64;

    /** What a batch may hold, beyond the fixed part of its rows, before it counts as large. */
    private static final long USUAL_BYTES = 1 << 20;

    private static final long MAX_BYTES = 64 << 20;

    private static final int LARGE_ARRAY_BYTES = 1 << 18;
    private static final int HEAVY_ROW_BYTES = 2048;

    public final ColumnarBatch batch;

    private final @Nullable Consumer<ColumnarBatch> target;
    private final MemoryBudget.Reservation memory;
    private final ColumnarBatch view;
    private final QueryContext context;
    /** For each column that is written as codes, what makes strings of them. */
    private final @Nullable Decoder[] decoders;

    private @Nullable ColumnarBatch decoded;
    private @Nullable CarriedColumns carried;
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

    /** The size at which {@link #addRow} has more to do than to count. */
    private int pause;

    private final MemoryBudget.Reservation largeValues;
    private long bytesBeforeRow;

    /** Whether the values have been so large that the batch is weighed at every row. */
    private boolean heavy;

    private int ready = ColumnarBatch.ROWS;

    /** With a target, full batches go to it. Without one they grow, and at last spill, until they are taken. */
    public BatchWriter(List<DataType> types, QueryContext context, @Nullable Consumer<ColumnarBatch> target) {
        this.batch = ColumnarBatch.of(types, 0);
        this.view = new ColumnarBatch(new ColumnVector[types.size()], 0);
        this.target = target;
        this.context = context;
        this.decoders = new Decoder[types.size()];
        this.usualBytes = USUAL_BYTES + 24L * FULL * types.size();
        boolean fixedWidth = true;
        for (ColumnVector column : batch.columns) {
            fixedWidth &= !(column instanceof BytesVector || column instanceof NestedVector);
        }
        this.step = fixedWidth ? 4 * FULL : STEP_ROWS;
        this.memory = context.memory().reservation("a batch of rows");
        this.largeValues = context.memory().reservation("a batch of large values");
        for (ColumnVector column : batch.columns) {
            if (column instanceof BytesVector || column instanceof NestedVector) {
                column.growBy(this);
            }
        }
    }

    /** Before the first row, replaces a column of strings by the vector that it returns, for their codes in a dictionary. */
    public IntVector takeCodes(int column, Dictionary dictionary) {
        decoders[column] = new Decoder(dictionary, batch.columns[column].type);
        decoded = new ColumnarBatch(new ColumnVector[decoders.length], 0);
        IntVector codes = new IntVector(AtomicType.INT, 0);
        batch.columns[column] = codes;
        return codes;
    }

    /** Returns the position of a new row, every column of which the caller then sets. */
    public int addRow() {
        if (size >= pause) {
            prepareRow();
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
            target.accept(decode(view));
        } else {
            forwarded = true;
            ready = 0;
        }
        return true;
    }

    /**
     * Says that the cursor's current rows are about to be added, without the columns that have a position in its batch.
     * The rows of two such batches are never taken together. There must be no target.
     */
    public void carry(BatchCursor cursor, int[] positions) {
        if (carried == null) {
            carried = new CarriedColumns(positions);
        }
        if (cursor.to > cursor.from) {
            carried.startAt(cursor.batch, cursor.from);
            ready = cursor.to == cursor.batch.size ? 0 : ready;
        }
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
        return size >= ready || (heavy && size > 0 && isOverweight());
    }

    @Nullable
    ColumnarBatch take() {
        batch.setSize(size);
        if (setAside != null) {
            setAside.append(batch);
            replay = setAside.iterator();
            return takeRest();
        }
        return forwarded ? decode(view) : size == 0 ? null : decode(batch);
    }

    private ColumnarBatch decode(ColumnarBatch written) {
        ColumnarBatch rows = carried == null ? written : carried.beside(written);
        ColumnarBatch strings = decoded;
        if (strings == null) {
            return rows;
        }
        for (int i = 0; i < decoders.length; i++) {
            Decoder decoder = decoders[i];
            strings.columns[i] =
                    decoder == null ? rows.columns[i] : decoder.decode((IntVector) rows.columns[i], rows.size);
        }
        strings.size = rows.size;
        return strings;
    }

    /** The next of the batches that were set aside, which all go before any new row. */
    @Nullable
    ColumnarBatch takeRest() {
        ColumnarBatch next = replay == null ? null : replay.next();
        if (next == null) {
            dropSetAside();
            return null;
        }
        return decode(next);
    }

    void dropSetAside() {
        if (setAside != null) {
            setAside.close();
            setAside = null;
            replay = null;
        }
    }

    void clear() {
        if (carried != null) {
            carried.clear();
        }
        emptyBatch();
    }

    private void emptyBatch() {
        batch.clear();
        size = 0;
        checkpoint = Math.min(step, Math.min(capacity, fullRows));
        pause = 0;
        forwarded = false;
        ready = Math.min(ColumnarBatch.ROWS, fullRows / 2 + 1);
    }

    void close() {
        dropSetAside();
        memory.release();
        largeValues.release();
    }

    @Override
    public int grown(int length, long needed, int width) {
        int next = ColumnVector.grown(length, needed);
        long wanted = needed * width;
        if (!heavy
                && wanted > LARGE_ARRAY_BYTES
                && wanted / Math.max(1, size) > HEAVY_ROW_BYTES
                && needed != capacity) {
            heavy = true;
            pause = 0;
            bytesBeforeRow = batch.contentBytes();
        }
        if (heavy) {
            ValueLimits.checkRow(batch.contentBytes() - bytesBeforeRow + (needed - length) * width);
            largeValues.grow((long) (next - length) * width);
        }
        return next;
    }

    private boolean isOverweight() {
        return batch.contentBytes() > ValueLimits.BATCH_BYTES;
    }

    private void prepareRow() {
        boolean overweight = heavy && size > 0 && isOverweight();
        if (overweight && target != null) {
            flush();
        } else if (overweight && !holdsObjects() && batch.contentBytes() > ValueLimits.VALUE_BYTES / 2) {
            fullRows = size;
            makeRoom();
        }
        if (size == checkpoint) {
            makeRoom();
        }
        bytesBeforeRow = heavy ? batch.contentBytes() : 0;
        pause = heavy ? 0 : checkpoint;
    }

    private void makeRoom() {
        measure();
        if (target != null && (size >= fullRows || (size == capacity && capacity >= FULL))) {
            flush();
        } else if (size >= fullRows) {
            if (setAside == null) {
                setAside = context.spills().run(batch.types());
            }
            batch.setSize(size);
            setAside.append(batch);
            emptyBatch();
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
        for (ColumnVector column : batch.columns) {
            if (column.type instanceof ObjectType) {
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
