package dev.sinter.runtime.window;

import dev.sinter.context.Cancellation;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.query.QueryContext;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.RowBytes;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives a block's rows, a slice at a time, with the columns of the terms. */
final class BlockWindow {
    private static final long MIN_SLICE_BYTES = 1 << 12;
    private static final long MAX_SLICE_BYTES = 1 << 23;

    /** Enough for a batch of small partitions and the one that was left over from the batch before. */
    private static final int SLICE_ROWS = 2 * ColumnarBatch.ROWS;

    /** The first slice, where nothing says yet how large the values of the terms are. */
    private static final int TRIAL_ROWS = 8;

    final PartitionBlock block;

    private final List<TermWriter> writers;
    private final Cancellation cancellation;
    private final MemoryBudget.Reservation memory;
    private final BlockCursor cursor;
    private final ColumnarBatch copied;
    private final ColumnarBatch added;
    private final ColumnarBatch output;
    private final long sliceBytes;

    /** Whether a term's value for one row may be as large as that row's whole frame. */
    private final boolean collects;

    private int sliceRows;

    BlockWindow(PartitionBlock block, List<TermWriter> writers, QueryContext context) {
        this.block = block;
        this.writers = writers;
        this.cancellation = context.cancellation();
        this.memory = context.memory().reservation("a window's rows");
        this.cursor = block.newCursor();
        this.copied = cursor.batch.emptyLike(0);
        this.sliceBytes = Math.max(
                MIN_SLICE_BYTES, Math.min(MAX_SLICE_BYTES, context.memory().share() / 8));
        List<ColumnVector> vectors = new ArrayList<>();
        boolean anyVaries = false;
        boolean anyCollects = false;
        for (TermWriter writer : writers) {
            for (ColumnVector vector : writer.vectors()) {
                vectors.add(vector);
                anyVaries |= RowBytes.varies(vector);
                anyCollects |= RowBytes.varies(vector) && writer instanceof ObjectFrameWriter;
            }
        }
        this.collects = anyCollects;
        this.sliceRows = anyVaries ? TRIAL_ROWS : SLICE_ROWS;
        this.added = new ColumnarBatch(vectors.toArray(new ColumnVector[0]), 0);
        this.output = new ColumnarBatch(new ColumnVector[copied.columns.length + vectors.size()], 0);
        System.arraycopy(added.columns, 0, output.columns, copied.columns.length, vectors.size());
    }

    /** The block's next rows, or null after its last. */
    @Nullable
    ColumnarBatch next() {
        if (block.count == 0 && block.from == 0 && block.size() > 0) {
            sizeFirstSlice();
        }
        if (!block.nextSlice(sliceRows)) {
            return null;
        }
        cancellation.check();
        added.clear();
        for (TermWriter writer : writers) {
            writer.writeSlice();
        }
        int place = cursor.at(block.from);
        ColumnarBatch rows = cursor.batch;
        if (block.count < rows.size) {
            copied.clear();
            copied.appendRange(rows, place, block.count);
            rows = copied;
        }
        System.arraycopy(rows.columns, 0, output.columns, 0, rows.columns.length);
        output.setSize(block.count);
        memory.resize(block.readingBytes() + copied.retainedBytes() + added.retainedBytes());
        long rowBytes = 1 + (RowBytes.used(added) + (rows == copied ? RowBytes.used(copied) : 0)) / block.count;
        sliceRows = fitting(rowBytes, Math.min(SLICE_ROWS, 8 * sliceRows));
        return output;
    }

    /** Later slices go by the size of the one before. */
    private void sizeFirstSlice() {
        long bytes = block.isPaged() ? Long.MAX_VALUE : RowBytes.used(block.rows);
        sliceRows = fitting(1 + (collects ? bytes / 2 : 0), sliceRows);
    }

    private int fitting(long rowBytes, int most) {
        return (int) Math.max(1, Math.min(most, sliceBytes / rowBytes));
    }

    void close() {
        block.clear();
        memory.release();
        for (TermWriter writer : writers) {
            writer.close();
        }
    }
}
