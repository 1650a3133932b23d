package dev.sinter.files.parquet.scan;

import dev.sinter.table.ScanFilter;
import dev.sinter.table.filter.AdaptiveFilter;
import dev.sinter.table.filter.FilterChain;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** One worker's form of a scan's filters. */
final class RowFilters implements Runnable {
    private final RowWindow window;
    private final FilterChain<RowWindow, AdaptiveFilter<RowWindow>> filters;

    RowFilters(
            List<ScanFilter> given,
            List<@Nullable ChunkStatistics> statistics,
            IntFunction<ColumnCursor> columns,
            RowWindow window) {
        this.window = window;
        List<AdaptiveFilter<RowWindow>> all = new ArrayList<>();
        for (int i = 0; i < given.size(); i++) {
            ScanFilter filter = given.get(i);
            if (filter instanceof ScanFilter.ColumnComparison pair) {
                all.add(new PairFilter(
                        columns.apply(pair.ordinal()), pair.order(), columns.apply(pair.otherOrdinal())));
            } else if (!(filter instanceof ScanFilter.IsNotNull) || !rejectsNull(given, filter.ordinal())) {
                all.add(new ColumnFilter(filter, statistics.get(i), columns.apply(filter.ordinal())));
            }
        }
        filters = new FilterChain<>(all);
    }

    private static boolean rejectsNull(List<ScanFilter> filters, int ordinal) {
        for (ScanFilter filter : filters) {
            if (filter.ordinal() == ordinal
                    && !filter.advisory()
                    && !(filter instanceof ScanFilter.IsNotNull)
                    && !VectorFilter.passesNull(VectorFilter.withoutWrapper(filter))) {
                return true;
            }
        }
        return false;
    }

    /** The number of rows from this one on that a dictionary or a page's statistics show to fail, which is often 0. */
    int failing(long row) {
        for (int i = 0; i < filters.size(); i++) {
            if (filters.get(i) instanceof ColumnFilter filter) {
                int rows = filter.column.available(row);
                if (filter.column.rulesOut(filter)) {
                    return rows;
                }
            }
        }
        return 0;
    }

    /** Drops the rows of the window that fail. */
    @Override
    public void run() {
        window.count = filters.run(window, window.count);
    }
}
