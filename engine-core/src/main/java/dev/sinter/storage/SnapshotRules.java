package dev.sinter.storage;

import dev.sinter.context.Cancellation;
import dev.sinter.context.Settings;
import dev.sinter.context.Workers;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.memory.MemoryPool;
import dev.sinter.query.QueryContext;
import dev.sinter.transaction.Changed;
import dev.sinter.transaction.Participant;

/** How a table in memory takes part in transactions. Its snapshots tell what has changed, so no change is kept apart. */
final class SnapshotRules implements Participant<TableSnapshot, SnapshotRules.Extent> {
    /** What a statement has changed. */
    enum Extent {
        SOME_ROWS,
        ALL_ROWS
    }

    @Override
    public Changed<TableSnapshot, Extent> replay(
            TableSnapshot base, Changed<TableSnapshot, Extent> own, TableSnapshot latest, Cancellation cancellation) {
        if (latest.equals(base)) {
            return own;
        }
        try (MemoryBudget memory = new MemoryBudget(MemoryPool.process(), Long.MAX_VALUE, 1, cancellation)) {
            QueryContext context = new QueryContext(Settings.defaults(), memory, cancellation, Workers.SERIAL);
            return Changed.of(latest.replay(own.state().changesSince(base, context), context), Extent.SOME_ROWS);
        }
    }

    @Override
    public boolean needsSameRows(Extent change) {
        return change == Extent.ALL_ROWS;
    }

    @Override
    public void hold(TableSnapshot rows) {
        rows.hold();
    }

    @Override
    public void release(TableSnapshot rows) {
        rows.release();
    }
}
