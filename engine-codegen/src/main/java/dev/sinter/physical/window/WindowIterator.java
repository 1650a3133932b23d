package dev.sinter.physical.window;

import dev.sinter.context.Cancellation;
import dev.sinter.context.MemoryBudget;
import dev.sinter.context.QueryContext;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One worker's window: it collects sorted rows until it has whole partitions, and gives them with the terms' columns. */
final class WindowIterator implements BatchIterator {
    private final BatchIterator input;
    private final PartitionBlock block;
    private final List<TermWriter> writers;
    private final Cancellation cancellation;
    private final MemoryBudget.Reservation memory;
    private final ColumnarBatch copied;
    private final ColumnarBatch added;
    private final ColumnarBatch output;

    /** The input's last batch, whose rows from {@link #taken} on belong to the next block. */
    private @Nullable ColumnarBatch pending;

    private int taken;
    private boolean ended;

    WindowIterator(BatchIterator input, PartitionBlock block, List<TermWriter> writers, QueryContext context) {
        this.input = input;
        this.block = block;
        this.writers = writers;
        this.cancellation = context.cancellation();
        this.memory = context.memory().reservation("a window's partition");
        this.copied = block.rows.emptyLike(0);
        List<ColumnVector> vectors = new ArrayList<>();
        for (TermWriter writer : writers) {
            vectors.addAll(writer.vectors());
        }
        this.added = new ColumnarBatch(vectors.toArray(new ColumnVector[0]), 0);
        this.output = new ColumnarBatch(new ColumnVector[copied.columns.length + vectors.size()], 0);
        System.arraycopy(added.columns, 0, output.columns, copied.columns.length, vectors.size());
    }

    @Override
    public void open(int morsel) {
        input.open(morsel);
        block.clear();
        pending = null;
        ended = false;
    }

    @Override
    public @Nullable ColumnarBatch next() {
        if (!block.nextSlice()) {
            fillBlock();
            if (!block.nextSlice()) {
                return null;
            }
        }
        added.clear();
        for (TermWriter writer : writers) {
            writer.writeSlice();
        }
        ColumnarBatch rows = block.rows;
        if (block.count < rows.size) {
            copied.clear();
            copied.appendRange(rows, block.from, block.count);
            rows = copied;
        }
        System.arraycopy(rows.columns, 0, output.columns, 0, rows.columns.length);
        output.setSize(block.count);
        reserve();
        return output;
    }

    private void fillBlock() {
        block.clear();
        if (pending != null) {
            block.rows.appendRange(pending, taken, pending.size - taken);
            pending = null;
        }
        while (pending == null && !ended) {
            cancellation.check();
            ColumnarBatch batch = input.next();
            if (batch == null) {
                ended = true;
                return;
            }
            taken = block.startOfLastPartition(batch);
            if (taken > 0 || block.endsBefore(batch)) {
                pending = batch;
            }
            block.rows.appendRange(batch, 0, pending == null ? batch.size : taken);
            reserve();
        }
    }

    private void reserve() {
        memory.resize(block.retainedBytes() + copied.retainedBytes() + added.retainedBytes());
    }

    @Override
    public void close() {
        input.close();
        memory.release();
        for (TermWriter writer : writers) {
            writer.close();
        }
    }
}
