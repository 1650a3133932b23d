package dev.sinter.storage;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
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
        throw new SinterException("40001", "Both change the same table");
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
