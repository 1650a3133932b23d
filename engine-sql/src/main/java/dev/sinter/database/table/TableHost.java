package dev.sinter.database.table;

import dev.sinter.query.QueryContext;
import java.nio.file.Path;

/** What a table needs of its database. */
public interface TableHost {
    /** Where the table's files lie. Its parent exists, and the table creates it when it first writes one. */
    Path folder();

    /** For work that belongs to no session. The caller closes its memory. */
    QueryContext newContext();

    /** A host for another table, which is to take this one's place. */
    TableHost sibling();

    /** Publishes the changes of all tables, and returns when that is done. */
    void checkpoint();

    /** False if the log may hold a commit that was reported as failed, whose files must then stay. */
    boolean isSettled();
}
