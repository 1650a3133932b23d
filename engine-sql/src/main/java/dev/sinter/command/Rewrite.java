package dev.sinter.command;

import dev.sinter.context.Cancellation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.storage.MemoryTable;
import dev.sinter.storage.TableSnapshot;
import org.jspecify.annotations.Nullable;

/** A table's rows before and after they were replaced by those of a query that reads the table itself. */
record Rewrite(long rowsBefore, long rowsAfter) {
    /** Loses no concurrent write. If one comes between, it starts again and makes other writers wait, so it always ends. */
    static Rewrite run(MemoryTable table, LogicalPlan query, Environment session, Cancellation cancellation) {
        Rewrite done = attempt(table, query, session, cancellation);
        while (done == null) {
            done = table.withoutOtherWriters(() -> attempt(table, query, session, cancellation));
        }
        return done;
    }

    private static @Nullable Rewrite attempt(
            MemoryTable table, LogicalPlan query, Environment session, Cancellation cancellation) {
        TableSnapshot before = table.snapshot();
        MemoryTable after = new MemoryTable(table.schema());
        long rows = session.load(query, after, cancellation);
        boolean replaced = table.replace(before, after.snapshot());
        after.truncate();
        return replaced ? new Rewrite(before.rowCount(), rows) : null;
    }
}
