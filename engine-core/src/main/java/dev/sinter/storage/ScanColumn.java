package dev.sinter.storage;

/**
 * A column that a scan produces.
 *
 * @param ordinal its position in the table
 * @param codes whether to give, as ints, its codes in {@link TableSnapshot#dictionary} in place of its strings
 */
public record ScanColumn(int ordinal, boolean codes) {
    /** Not a stored column, but each row's id as a bigint, by which {@link StoredStrings} finds it. */
    public static final ScanColumn ROW_ID = new ScanColumn(-1, false);

    public boolean isRowId() {
        return ordinal < 0;
    }
}
