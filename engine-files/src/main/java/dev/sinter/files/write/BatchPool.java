package dev.sinter.files.write;

import dev.sinter.memory.MemoryBudget;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnarBatch;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** The batches of a write's {@link CopiedRows}, kept to be filled again. Thread-safe. */
final class BatchPool {
    private final MemoryBudget budget;
    private final MemoryBudget.Reservation memory;
    private final Deque<ColumnarBatch> free = new ArrayDeque<>();
    private final long mostBytes;

    BatchPool(MemoryBudget budget, long room) {
        this.budget = budget;
        this.memory = budget.reservation("the buffers of a write");
        this.mostBytes = room / 8;
    }

    /** A reservation for a copy that is about to be made. */
    MemoryBudget.Reservation reserve(long bytes) {
        MemoryBudget.Reservation copied = budget.reservation("the rows to write");
        copied.grow(bytes);
        return copied;
    }

    /** An empty batch for so many of another's rows, from {@code from} on. A new one has room for a few more. */
    ColumnarBatch take(ColumnarBatch source, int from, int count) {
        ColumnarBatch batch = poll();
        if (batch != null && batch.columns[0].capacity() >= count && batch.columns[0].capacity() <= 2L * count) {
            return batch;
        }
        batch = source.emptyLike(count + count / 16);
        for (int i = 0; i < batch.columns.length; i++) {
            if (batch.columns[i] instanceof BytesVector strings) {
                long bytes = ((BytesVector) source.columns[i]).bytesOf(from, count);
                strings.reserveBytes(bytes + (count > 1 ? bytes / 8 : 0));
            }
        }
        return batch;
    }

    private synchronized @Nullable ColumnarBatch poll() {
        ColumnarBatch batch = free.pollLast();
        if (batch != null) {
            memory.tryGrow(-batch.retainedBytes());
        }
        return batch;
    }

    synchronized void give(ColumnarBatch batch) {
        batch.clear();
        if (memory.held() + batch.retainedBytes() <= mostBytes && memory.tryGrow(batch.retainedBytes())) {
            free.addLast(batch);
        }
    }

    synchronized void release() {
        free.clear();
        memory.release();
    }
}
