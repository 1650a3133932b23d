package dev.sinter.database;

import dev.sinter.command.StoredFiles;
import dev.sinter.query.QueryContext;
import dev.sinter.table.Table;
import java.util.Map;

/** The threads and settings for a database's own work, which no session's restrictions or timeout bind. */
public interface Workplace extends AutoCloseable {
    QueryContext newContext();

    /** Opens a table with a path as a session with these settings would. */
    Table open(StoredFiles table, Map<String, String> settings);

    @Override
    void close();
}
