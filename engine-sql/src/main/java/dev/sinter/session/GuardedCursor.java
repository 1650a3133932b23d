package dev.sinter.session;

import dev.sinter.SinterException;
import dev.sinter.execution.ResultCursor;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.metrics.QueryMetrics.Outcome;
import dev.sinter.metrics.QueryMetrics.Phase;
import dev.sinter.vector.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** A cursor from which nothing but a {@link SinterException} escapes, and which a failure closes. */
public final class GuardedCursor implements ResultCursor {
    private final ResultCursor rows;
    private final MemoryBudget memory;
    private final @Nullable QueryRun run;
    private final long mostRows;
    private @Nullable SinterException failure;
    private boolean exhausted;

    /** Closing ends the run, if there is one. A reader that has had {@code mostRows} has missed none. */
    GuardedCursor(ResultCursor rows, MemoryBudget memory, @Nullable QueryRun run, long mostRows) {
        this.run = run;
        this.mostRows = mostRows;
        this.memory = memory;
        this.rows = rows;
    }

    @Override
    public @Nullable ColumnarBatch next() {
        // A closed cursor would report the end of its rows, as if the query had succeeded.
        if (failure != null) {
            throw failure;
        }
        try {
            return run == null ? rows.next() : timedNext(run);
        } catch (RuntimeException | Error e) {
            failure = SinterException.from(e);
            close();
            throw failure;
        }
    }

    private @Nullable ColumnarBatch timedNext(QueryRun watched) {
        watched.enter(Phase.EXECUTION);
        ColumnarBatch batch = rows.next();
        if (batch == null) {
            exhausted = true;
        } else {
            watched.addRows(batch.size);
        }
        watched.enter(null);
        return batch;
    }

    /** Notes what made the reader give up, before it closes the cursor. */
    public void fail(SinterException reason) {
        if (failure == null) {
            failure = reason;
        }
    }

    @Override
    public void close() {
        try {
            rows.close();
        } catch (RuntimeException | Error e) {
            throw SinterException.from(e);
        } finally {
            memory.close();
            if (run != null) {
                end(run);
            }
        }
    }

    private void end(QueryRun watched) {
        if (failure != null) {
            watched.fail(failure);
        } else {
            watched.end(exhausted || watched.rows() >= mostRows ? Outcome.SUCCEEDED : Outcome.CLOSED_EARLY, null);
        }
    }
}
