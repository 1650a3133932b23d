package dev.sinter.table;

import dev.sinter.source.SourceFilter;
import java.util.ArrayList;
import java.util.List;

/**
 * What one scan asks of a {@link TableSource}. It holds only what the source has said that it can do. A filter may test
 * a column that is not read.
 *
 * @param columns the columns of the batches, which may be none
 * @param kernels filters on stored values, those that were made at run time included
 * @param filters filters as plain data
 * @param clusterOrdinal the column between two values of which each morsel must end, or -1
 */
public record ScanRequest(
        List<ScanColumn> columns, List<ScanFilter> kernels, List<SourceFilter> filters, int clusterOrdinal) {
    /** All rows of some columns, as plain values. */
    public static ScanRequest of(List<Integer> ordinals) {
        List<ScanColumn> columns = new ArrayList<>();
        for (int ordinal : ordinals) {
            columns.add(ScanColumn.plain(ordinal));
        }
        return new ScanRequest(columns, List.of(), List.of(), -1);
    }

    /** The position of each column in the table. */
    public List<Integer> ordinals() {
        List<Integer> ordinals = new ArrayList<>();
        for (ScanColumn column : columns) {
            ordinals.add(column.ordinal());
        }
        return ordinals;
    }
}
