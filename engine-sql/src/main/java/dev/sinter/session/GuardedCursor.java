package dev.sinter.session;

import dev.sinter.SinterException;
import dev.sinter.context.MemoryBudget;
import dev.sinter.execution.ResultCursor;
import dev.sinter.vector.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** A cursor from which nothing but a {@link SinterException} escapes, and which a failure closes. */
final class GuardedCursor implements ResultCursor {
    private final ResultCursor rows;
    private final MemoryBudget memory;
    private @Nullable SinterException failure;

    GuardedCursor(ResultCursor rows, MemoryBudget memory) {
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
            return rows.next();
        } catch (RuntimeException | Error e) {
            failure = SinterException.from(e);
            close();
            throw failure;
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
        }
    }
}
