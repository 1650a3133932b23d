package dev.sinter.storage;

/**
 * A column that a scan produces.
 *
 * @param ordinal its position in the table
 * @param codes whether to give, as ints, its codes in {@link TableSnapshot#dictionary} in place of its strings
 */
public record ScanColumn(int ordinal, boolean codes) {}
