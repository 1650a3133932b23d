package dev.sinter.table;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A table that holds rows in memory, which count against the memory that all sessions share. */
public interface StoredTable extends Table {
    /** The rows that it holds now. Asking loads nothing. */
    long storedRows();

    /** The bytes of the heap that those rows take. */
    long storedBytes();

    /**
     * Frees the rows once the queries that are reading them have ended.
     *
     * @param successor finds what has the table's name by now, for a query that has only just looked the name up
     */
    void discard(Supplier<@Nullable Table> successor);

    @Override
    default boolean isSelfContained() {
        return true;
    }
}
