package dev.sinter.table;

import dev.sinter.query.QueryContext;
import dev.sinter.source.SourceFilter;
import dev.sinter.types.Schema;
import dev.sinter.vector.Value;
import dev.sinter.vector.dictionary.Dictionary;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A table's rows as one query sees them. The optimizer and the planner offer it work, in the order of the methods here,
 * and do themselves whatever it declines. So a new source needs only the methods that have no default.
 */
public interface TableSource {
    Schema schema();

    /** The format and place, for plans: {@code csv /data/sales.csv}. */
    String describe();

    /** The number of rows: exact if {@link #statistics} are, and otherwise an estimate. */
    long rowCount();

    /** No scan gives more rows than this, so proofs may rest on it. */
    default long maxRows() {
        return schema().size() > 0 && statistics(0) != null ? rowCount() : Long.MAX_VALUE;
    }

    /** Exact facts about a column, on which proofs may rest; null where the source has none that it can vouch for. */
    default @Nullable ColumnStatistics statistics(int ordinal) {
        return null;
    }

    /** What a column is expected to hold, for choosing between plans. Nothing may be proven from it. */
    default @Nullable ColumnStatistics estimate(int ordinal) {
        return statistics(ordinal);
    }

    /** Whether these are the stored rows of a sorted query, on whose order {@code first} and its like may rely. */
    default boolean holdsSortedResult() {
        return false;
    }

    /** This source with further columns, of which one gives a property; or null if its rows are not from such files. */
    default @Nullable TableSource with(FileProperty property) {
        return null;
    }

    /** The column that {@link #with} has added for a property. */
    default int ordinalOf(FileProperty property) {
        return -1;
    }

    /** The columns that have one value within each part of the rows, so that whole parts can be left out. */
    default List<Integer> partitionOrdinals() {
        return List.of();
    }

    /**
     * This source without the parts whose values, in the order of {@link #partitionOrdinals}, fail a test. A source that
     * has such columns must leave them all out.
     *
     * @param condition the test, as plans show it
     */
    default TableSource pruned(String condition, Predicate<Value[]> test) {
        return this;
    }

    /** This source, free to leave NULL what is not selected of some nested columns, which are given by ordinal. */
    default TableSource withFields(Map<Integer, FieldSelection> columns) {
        return this;
    }

    /** Keeps what it reads from being deleted until a query ends, whose scans of it may begin much later. */
    default void keepFor(QueryContext query) {}

    /** The source from which one scan is to read some columns. It has the same rows, and may have loaded those columns. */
    default TableSource prepared(List<Integer> ordinals, QueryContext context) {
        return this;
    }

    /** The dictionary in which all of a string column is stored, if there is one. Some of its entries may be in no row. */
    default @Nullable Dictionary dictionary(int ordinal) {
        return null;
    }

    /**
     * Gathers all the strings of a column that has no {@link #dictionary}, if they are few and can be listed cheaply. They
     * come from the data and not from statistics, so proofs may rest on them. Kernels still test the strings.
     */
    default @Nullable Dictionary collectDictionary(int ordinal, QueryContext context) {
        return null;
    }

    /** A string column for fetching by {@link ScanColumn#ROW_ID} after the scan, if it can be. */
    default @Nullable StoredStrings storedStrings(int ordinal) {
        return null;
    }

    /** What it does with a filter on stored values. Proofs rest on an answer of {@code EXACT}. */
    default Pushdown pushdown(ScanFilter kernel) {
        return Pushdown.UNSUPPORTED;
    }

    /** What it does with a condition that it has not taken as a kernel. */
    default Pushdown pushdown(SourceFilter filter) {
        return Pushdown.UNSUPPORTED;
    }

    /** Whether kernels that a join or a sort makes while the query runs may test a column as the scan gives it. */
    default boolean takesRuntimeFilters(ScanColumn column) {
        return false;
    }

    /** Whether a column ascends, and a scan can keep the rows of each value in one morsel with morsels of even size. */
    default boolean canClusterBy(int ordinal) {
        return false;
    }

    /**
     * Whether a batch costs about as little as a pass over it. Such a scan is not timed and has no memory of its own. Any
     * other spends its time in decoding, so generated code is of no use to it alone.
     */
    default boolean hasCheapBatches() {
        return false;
    }

    /** A scan's line in a plan, which starts with a word that names the operator. */
    default String explain(ScanDescription scan) {
        return "Scan " + describe() + " " + scan.output();
    }

    /** Splits the rows into morsels. */
    BatchSource scan(ScanRequest request, QueryContext context);
}
