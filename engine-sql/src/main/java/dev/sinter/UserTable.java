package dev.sinter;

import dev.sinter.source.SourceFilter;
import dev.sinter.types.StructType;
import java.util.List;
import java.util.stream.Stream;

/**
 * A table whose rows the application supplies, for {@link Session#createDataFrame(UserTable)}. Every run of a query
 * scans it afresh, and several threads may do so at once.
 *
 * <pre>{@code
 * public List<Partition> scan(List<String> columns, List<SourceFilter> filters) {
 *     return files.stream().<Partition>map(file -> () -> Files.lines(file).map(RowFactory::create)).toList();
 * }
 * }</pre>
 */
public interface UserTable {
    /** Some of a scan's rows. Partitions are read side by side, and their order is that of the table's rows. */
    @FunctionalInterface
    interface Partition {
        /** Called at most once. The engine closes the stream, also if the query fails or stops early. */
        Stream<Row> rows() throws Exception;
    }

    /** The columns, which are asked for once. */
    StructType schema();

    /**
     * Plans one scan.
     *
     * @param columns the columns that the query needs, in the schema's order; none if it only counts rows. A row holds
     *     either just these or all columns
     * @param filters conditions that all rows of the result meet. Rows that fail one may be left out
     */
    List<Partition> scan(List<String> columns, List<SourceFilter> filters) throws Exception;

    /**
     * Whether a scan leaves out every row for which this filter is not true. The engine then does not test it again,
     * and does not ask for a column on its account.
     */
    default boolean handles(SourceFilter filter) {
        return false;
    }

    /** About how many rows there are. It guides the order of joins, and never changes a result. */
    default long estimatedRows() {
        return 1_000_000;
    }

    /** What plans and errors call the table. */
    default String name() {
        return getClass().isAnonymousClass() ? "UserTable" : getClass().getSimpleName();
    }
}
