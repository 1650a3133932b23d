package dev.sinter.files.write;

import dev.sinter.memory.MemoryBudget;
import dev.sinter.vector.ColumnarBatch;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A copy of rows that were too few to be a block. It is freed when all its slices have been encoded, by whichever workers. */
final class CopiedRows {
    /** What the objects of a slice take, and those of a vector. */
    static final int OBJECT_BYTES = 96;

    final long bytes;

    /** The rows that no job has been given yet. The {@link WriteQueue}'s lock guards it. */
    int unassigned;

    private final int size;
    private final AtomicInteger unencoded;
    private final MemoryBudget.Reservation memory;
    private final BatchPool pool;
    private @Nullable ColumnarBatch batch;

    /** Adjacent rows for one folder. */
    record Slice(CopiedRows rows, int from, int count) {
        long bytes() {
            return rows.bytes * count / rows.size;
        }
    }

    /** Takes over a reservation that was made before the rows were copied. */
    CopiedRows(ColumnarBatch batch, int slices, MemoryBudget.Reservation memory, BatchPool pool) {
        this.pool = pool;
        this.batch = batch;
        this.memory = memory;
        this.size = batch.size;
        this.bytes = batch.retainedBytes() + (long) OBJECT_BYTES * (slices + batch.columns.length);
        this.unassigned = size;
        this.unencoded = new AtomicInteger(size);
        memory.resize(bytes);
    }

    ColumnarBatch batch() {
        return Objects.requireNonNull(batch);
    }

    void encoded(int count) {
        if (unencoded.addAndGet(-count) == 0) {
            memory.release();
            pool.give(batch());
            batch = null;
        }
    }
}
