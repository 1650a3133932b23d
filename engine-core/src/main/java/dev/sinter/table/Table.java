package dev.sinter.table;

import dev.sinter.context.Cancellation;
import dev.sinter.context.Settings;
import dev.sinter.types.Schema;

/** Something that queries read by name, and whose rows may change between them. */
public interface Table {
    Schema schema();

    /** The rows as they are now. A query takes one snapshot of each table and keeps it. */
    TableSource snapshot();

    /** As {@link #snapshot()}, for a session whose settings may forbid it to read the table, and a query that may be stopped. */
    default TableSource snapshot(Settings reader, Cancellation cancellation) {
        return snapshot();
    }

    /** Whether reading runs none of the application's code and reaches no other system, so that printing a plan may do it. */
    default boolean isSelfContained() {
        return false;
    }
}
