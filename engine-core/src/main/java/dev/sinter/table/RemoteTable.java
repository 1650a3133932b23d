package dev.sinter.table;

import dev.sinter.context.Settings;

/** A table that only another engine can read. */
public interface RemoteTable extends Table {
    /** Refuses a session whose settings forbid it the table's rows. */
    void checkAccess(Settings reader);
}
