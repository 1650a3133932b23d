package dev.sinter.files.format;

import dev.sinter.context.QueryContext;
import dev.sinter.source.BatchSource;
import dev.sinter.source.ColumnStatistics;
import dev.sinter.source.TableSource;
import dev.sinter.storage.Dictionary;
import dev.sinter.storage.ScanFilter;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One file as one query reads it. Ordinals, those in filters too, are positions in the table's schema. */
public interface FileScan {
    /** The number of rows, which may be an estimate. */
    long rowCount();

    /** What a column is likely to hold, as in {@link TableSource#estimate}; or null. */
    default @Nullable ColumnStatistics estimate(int ordinal) {
        return null;
    }

    /** Adds all the strings of a column, and returns true, if the file lists them and they are few. */
    default boolean addStrings(int ordinal, Dictionary.Interner strings, QueryContext context) {
        return false;
    }

    /** This file with some columns, by ordinal, as int codes in dictionaries that {@link #addStrings} has filled. */
    default FileScan coded(Map<Integer, Dictionary> dictionaries) {
        return this;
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
