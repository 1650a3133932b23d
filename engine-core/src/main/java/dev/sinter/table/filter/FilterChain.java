package dev.sinter.table.filter;

import java.util.ArrayList;
import java.util.List;

/** One worker's filters, in the order that has lately rejected rows most cheaply. */
public final class FilterChain<W, F extends AdaptiveFilter<W>> {
    private static final int WINDOWS_BETWEEN_REVIEWS = 8;

    private final List<F> filters;
    private int windows;

    public FilterChain(List<F> filters) {
        this.filters = new ArrayList<>(filters);
    }

    public int size() {
        return filters.size();
    }

    /** The filter at a position of the present order. */
    public F get(int position) {
        return filters.get(position);
    }

    /** Applies the filters to a window in which {@code rows} rows are wanted, and counts those that are left. */
    public int run(W window, int rows) {
        if (windows == 0 || windows % WINDOWS_BETWEEN_REVIEWS == 1) {
            review();
        }
        windows++;
        int count = rows;
        for (int i = 0; i < filters.size() && count > 0; i++) {
            AdaptiveFilter<W> filter = filters.get(i);
            AdaptiveFilter.Verdict verdict = filter.verdict(window);
            if (verdict == AdaptiveFilter.Verdict.NONE) {
                return 0;
            }
            if (verdict == AdaptiveFilter.Verdict.SOME && !filter.history.isResting()) {
                int before = count;
                count = filter.apply(window, before);
                filter.history.record(before, count);
            }
        }
        return count;
    }

    /** An insertion sort, since the order seldom changes. */
    private void review() {
        for (int i = 0; i < filters.size(); i++) {
            F filter = filters.get(i);
            filter.history.review(filter.advisory, filter.cost());
            int at = i;
            for (; at > 0 && filters.get(at - 1).costPerRejection() > filter.costPerRejection(); at--) {
                filters.set(at, filters.get(at - 1));
            }
            filters.set(at, filter);
        }
    }
}
