package dev.sinter.files.format;

import dev.sinter.context.QueryContext;
import dev.sinter.source.BatchSource;
import dev.sinter.storage.ScanFilter;
import java.util.List;

/** One file as one query reads it. Ordinals, those in filters too, are positions in the table's schema. */
public interface FileScan {
    /** The number of rows, which may be an estimate. */
    long rowCount();

    /** An estimate of the number of a column's different values, or -1. */
    default long distinctCount(int ordinal) {
        return -1;
    }

    /** Whether {@link #read} drops every row that fails a filter. Other filters are advisory. */
    default boolean handles(ScanFilter filter) {
        return false;
    }

    /**
     * Splits the rows into morsels, whose batches hold the given columns, which may be none, in the table's types. A
     * column that the file lacks is NULL. A worker closes its iterator before it turns to another file.
     */
    BatchSource read(List<Integer> ordinals, List<ScanFilter> filters, QueryContext context);
}
