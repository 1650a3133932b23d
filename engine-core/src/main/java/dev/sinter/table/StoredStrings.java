package dev.sinter.table;

import dev.sinter.vector.Value;

/**
 * A string column without NULLs whose values are not coded, for reading by row id. With it, a row id can travel through
 * joins and sorts in place of all such strings of its row, which are then fetched for the rows that are left.
 */
public interface StoredStrings {
    /** Whether equal strings mean equal row ids. */
    boolean isUnique();

    /** Whether every byte of every string is a character of its own. */
    boolean isAscii();

    /** The number of bytes in a row's string. */
    int length(long rowId);

    /** A bound on the row ids. */
    long maxRowId();

    /** Points a holder at a row's string. */
    void fetch(long rowId, Value out);
}
