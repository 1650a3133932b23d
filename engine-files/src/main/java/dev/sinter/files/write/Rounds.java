package dev.sinter.files.write;

import dev.sinter.memory.MemoryBudget;
import dev.sinter.vector.BatchSink;
import dev.sinter.vector.ColumnarBatch;
import java.util.ArrayList;
import java.util.List;

/**
 * Takes a query's rows in their order, and holds a bounded number of them, which all workers then encode. So the files
 * keep the order, and a small result is one file however many workers made it.
 */
abstract class Rounds implements BatchSink {
    private static final long BYTES_PER_WORKER = 64 << 20;
    private static final int BATCH_OVERHEAD_BYTES = 256;

    final PartFiles files;
    final List<ColumnarBatch> held = new ArrayList<>();
    long heldBytes;
    private final MemoryBudget.Reservation memory;

    Rounds(PartFiles files) {
        this.files = files;
        this.memory = files.context.memory().reservation("the rows to write");
    }

    /** Keeps a batch's rows for the round, and gives the bytes that this takes. */
    abstract long hold(ColumnarBatch batch);

    abstract void writeHeld(boolean last);

    @Override
    public final void finish() {
        endRound(true);
    }

    @Override
    public final void accept(int morsel, ColumnarBatch batch) {
        heldBytes += hold(batch) + BATCH_OVERHEAD_BYTES;
        memory.resize(heldBytes);
        MemoryBudget budget = files.context.memory();
        long free = Math.min(budget.limit() - budget.used(), budget.available());
        if (heldBytes
                > Math.min(free / 4, BYTES_PER_WORKER * files.context.workers().threads())) {
            endRound(false);
        }
    }

    private void endRound(boolean last) {
        writeHeld(last);
        held.clear();
        heldBytes = 0;
        memory.release();
    }
}
