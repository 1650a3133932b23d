package dev.sinter.runtime.window;

import dev.sinter.context.Cancellation;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.query.QueryContext;
import dev.sinter.spill.SpillFile;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.ValueLimits;
import org.jspecify.annotations.Nullable;

/**
 * One worker's window: it collects sorted rows until it has whole partitions, and gives them with the terms' columns. A
 * partition that does not fit the budget is collected on disk.
 */
final class WindowIterator implements BatchIterator {
    /** Makes an empty block and the writers that read it. */
    interface Factory {
        BlockWindow create(boolean paged);
    }

    /** So much is held even while others fill the budget, or every batch of small partitions would go to disk. */
    private static final long MIN_BLOCK_BYTES = 1 << 18;

    private final BatchIterator input;
    private final Factory factory;
    private final Cancellation cancellation;
    private final MemoryBudget.Reservation memory;
    private final long minBytes;
    private BlockWindow window;

    /** The input's last batch, whose rows from {@link #taken} on belong to the next block. */
    private @Nullable ColumnarBatch pending;

    private int taken;
    private boolean ended;

    WindowIterator(BatchIterator input, Factory factory, QueryContext context) {
        this.input = input;
        this.factory = factory;
        this.cancellation = context.cancellation();
        this.memory = context.memory().reservation("a window's partition");
        this.minBytes = Math.min(MIN_BLOCK_BYTES, context.memory().share() / 8);
        this.window = factory.create(false);
    }

    @Override
    public void open(int morsel) {
        input.open(morsel);
        clearBlock();
        pending = null;
        ended = false;
    }

    @Override
    public @Nullable ColumnarBatch next() {
        ColumnarBatch rows = window.next();
        if (rows == null) {
            fillBlock();
            rows = window.next();
        }
        return rows;
    }

    private void clearBlock() {
        if (window.block.isPaged()) {
            replaceWindow(factory.create(false));
        } else {
            window.block.clear();
        }
    }

    private void fillBlock() {
        clearBlock();
        if (pending != null) {
            add(pending, taken, pending.size - taken);
            pending = null;
        }
        while (pending == null && !ended) {
            cancellation.check();
            ColumnarBatch batch = input.next();
            if (batch == null) {
                ended = true;
                return;
            }
            taken = window.block.startOfLastPartition(batch);
            if (taken > 0 || window.block.endsBefore(batch)) {
                pending = batch;
            }
            add(batch, 0, pending == null ? batch.size : taken);
        }
    }

    /** The rows that the block has so far are all of one partition. */
    private void add(ColumnarBatch batch, int from, int count) {
        if (count == 0) {
            return;
        }
        PartitionBlock block = window.block;
        if (!block.isPaged()
                && !mayHold(block.bytesWith(SpillFile.bytesOf(batch, from, count), count), block.size() + count)) {
            BlockWindow paged = factory.create(true);
            paged.block.append(block.rows, 0, block.rows.size);
            replaceWindow(paged);
        }
        window.block.append(batch, from, count);
    }

    private boolean mayHold(long bytes, int rows) {
        if (bytes > minBytes) {
            return !ValueLimits.isBulky(bytes / 2, rows) && memory.tryResize(bytes);
        }
        memory.resize(bytes);
        return true;
    }

    private void replaceWindow(BlockWindow next) {
        window.close();
        memory.release();
        window = next;
    }

    @Override
    public void close() {
        input.close();
        memory.release();
        window.close();
    }
}
