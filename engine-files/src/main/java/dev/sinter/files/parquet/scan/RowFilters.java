package dev.sinter.files.parquet.scan;

import dev.sinter.storage.ScanFilter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** One worker's filters, in the order that has lately rejected rows most cheaply. */
final class RowFilters {
    private static final int WINDOWS_BETWEEN_REVIEWS = 8;

    private final RowFilter[] filters;
    private int windows;

    RowFilters(List<ScanFilter> given, IntFunction<ColumnCursor> columns) {
        List<RowFilter> all = new ArrayList<>();
        for (ScanFilter filter : given) {
            if (filter instanceof ScanFilter.ColumnComparison pair) {
                all.add(new PairFilter(
                        columns.apply(pair.ordinal()), pair.operator(), columns.apply(pair.otherOrdinal())));
            } else if (!(filter instanceof ScanFilter.IsNotNull) || !rejectsNull(given, filter.ordinal())) {
                all.add(new ColumnFilter(filter, columns.apply(filter.ordinal())));
            }
        }
        filters = all.toArray(new RowFilter[0]);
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

    /** The number of rows from this one on that a dictionary shows to fail, which is often 0. */
    int failing(long row) {
        for (RowFilter each : filters) {
            if (each instanceof ColumnFilter filter) {
                int rows = filter.column.available(row);
                if (filter.column.rulesOut(filter)) {
                    return rows;
                }
            }
        }
        return 0;
    }

    void apply(RowRun window) {
        if (windows++ % WINDOWS_BETWEEN_REVIEWS <= (windows <= 2 ? 1 : 0)) {
            review();
        }
        for (int i = 0; i < filters.length && window.count > 0; i++) {
            RowFilter filter = filters[i];
            if (!filter.history.isResting()) {
                int before = window.count;
                filter.apply(window);
                filter.history.record(before, window.count);
            }
        }
    }

    /** An insertion sort, since the order seldom changes. */
    private void review() {
        for (int i = 0; i < filters.length; i++) {
            RowFilter filter = filters[i];
            filter.history.review(filter.advisory, filter.cost());
            int at = i;
            for (; at > 0 && filters[at - 1].costPerRejection() > filter.costPerRejection(); at--) {
                filters[at] = filters[at - 1];
            }
            filters[at] = filter;
        }
    }
}
