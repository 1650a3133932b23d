package dev.sinter.files.format;

import dev.sinter.query.QueryContext;
import dev.sinter.table.BatchSource;
import dev.sinter.table.ColumnStatistics;
import dev.sinter.table.FieldSelection;
import dev.sinter.table.ScanFilter;
import dev.sinter.table.TableSource;
import dev.sinter.vector.dictionary.Dictionary;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One file as one query reads it. Ordinals, those in filters too, are positions in the table's schema. */
public interface FileScan {
    /** The number of rows, which may be an estimate. */
    long rowCount();

    /** Whether {@link #read} never gives more than {@link #rowCount} rows, whatever the file holds. */
    default boolean keepsToRowCount() {
        return false;
    }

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

    /** This file, free to leave NULL what is not selected of some nested columns, which are given by ordinal. */
    default FileScan withFields(Map<Integer, FieldSelection> columns) {
        return this;
    }

    /** This file as the only one that a scan reads, so that the workers have nothing to do but to share it. */
    default FileScan alone() {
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

    /** As {@link #read}, for one of so many files that little may be kept of each until a worker comes to it. */
    default BatchSource readLater(List<Integer> ordinals, List<ScanFilter> filters, QueryContext context) {
        return read(ordinals, filters, context);
    }

    /**
     * What another process needs in order to read this file alike without surveying it, or null if it needs nothing. It
     * fails where {@link #read} would.
     *
     * @param divided whether the morsels will be shared out, so that a reader may start in the middle
     */
    default @Nullable Serializable findings(List<Integer> ordinals, boolean divided, QueryContext context) {
        return null;
    }

    /** This scan, going by the {@link #findings} of one in another process. */
    default FileScan knowing(Serializable findings) {
        return this;
    }

    /** Whether the file stores the table's columns in a way on which all readers of its format agree. */
    default boolean isOrdinary() {
        return false;
    }
}
