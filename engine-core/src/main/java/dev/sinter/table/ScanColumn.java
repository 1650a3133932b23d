package dev.sinter.table;

import dev.sinter.vector.dictionary.Dictionary;
import org.jspecify.annotations.Nullable;

/**
 * A column that a scan produces.
 *
 * @param ordinal its position in the table
 * @param dictionary if set, the scan gives int codes in this dictionary in place of the column's strings
 */
public record ScanColumn(int ordinal, @Nullable Dictionary dictionary) {
    /** Not a stored column, but each row's id as a bigint, by which {@link StoredStrings} finds it. */
    public static final ScanColumn ROW_ID = plain(-1);

    /** A column as values of its own type. */
    public static ScanColumn plain(int ordinal) {
        return new ScanColumn(ordinal, null);
    }

    public boolean codes() {
        return dictionary != null;
    }

    public boolean isRowId() {
        return ordinal < 0;
    }
}
