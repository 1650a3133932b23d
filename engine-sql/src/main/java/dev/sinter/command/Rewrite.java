package dev.sinter.command;

import dev.sinter.context.Cancellation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.storage.MemoryTable;

/** A table's rows before and after they were replaced by those of a query. */
record Rewrite(long rowsBefore, long rowsAfter) {
    static Rewrite run(MemoryTable table, LogicalPlan query, Environment session, Cancellation cancellation) {
        MemoryTable filled = new MemoryTable(table.schema());
        try {
            long rows = session.load(query, filled, cancellation);
            return new Rewrite(table.overwrite(filled.snapshot(), cancellation), rows);
        } finally {
            filled.truncate();
        }
    }
}
