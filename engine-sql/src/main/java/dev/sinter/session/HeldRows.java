package dev.sinter.session;

import dev.sinter.execution.ResultCursor;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.vector.ColumnarBatch;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * The start of a result, held back while the types of the query's files are only guessed. A short result is held whole,
 * and its scans have then checked the guesses. A long one is paused for the rest of the files to be checked.
 */
final class HeldRows implements ResultCursor {
    private static final long MAX_BYTES = 4 << 20;

    /** A query whose rows come slowly may have finished with its files long ago. */
    private static final long MAX_NANOS = 2_000_000_000L;

    private final ResultCursor rows;
    private final MemoryBudget.Reservation memory;
    private final Queue<ColumnarBatch> held = new ArrayDeque<>();
    private boolean ended;

    private HeldRows(ResultCursor rows, MemoryBudget budget) {
        this.rows = rows;
        memory = budget.reservation("the first rows of a result");
    }

    /** The same rows, once the guesses are confirmed. A failure closes them. */
    static ResultCursor confirmed(ResultCursor rows, GuessingSession guesses, MemoryBudget budget) {
        HeldRows start = new HeldRows(rows, budget);
        try {
            start.fill();
            guesses.confirm();
            return start;
        } catch (RuntimeException | Error e) {
            start.close();
            throw e;
        }
    }

    private void fill() {
        long start = System.nanoTime();
        for (ColumnarBatch batch = rows.next(); batch != null; batch = rows.next()) {
            long bytes = 2 * batch.contentBytes() + 256L * (batch.columns.length + 1);
            if (memory.held() + bytes > MAX_BYTES || System.nanoTime() - start > MAX_NANOS || !memory.tryGrow(bytes)) {
                // It stays valid, since the query goes on only after it has been read.
                held.add(batch);
                return;
            }
            held.add(batch.copy());
        }
        ended = true;
    }

    @Override
    public @Nullable ColumnarBatch next() {
        if (!held.isEmpty()) {
            return held.remove();
        }
        memory.release();
        return ended ? null : rows.next();
    }

    @Override
    public void close() {
        held.clear();
        memory.release();
        rows.close();
    }
}
