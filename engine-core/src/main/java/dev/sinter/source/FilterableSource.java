package dev.sinter.source;

import dev.sinter.query.QueryContext;
import java.util.List;

/** A source that can leave out rows which a query does not want. */
public interface FilterableSource extends TableSource {
    /** Whether the source drops every row for which a filter is not true, so that the engine need not test it again. */
    boolean handles(SourceFilter filter);

    /**
     * As {@link #read(List, QueryContext)}, but rows that fail one of the filters may be left out, and those that fail a
     * handled one must be. A filter may test a column that is not read.
     */
    BatchSource read(List<Integer> ordinals, List<SourceFilter> filters, QueryContext context);

    @Override
    default BatchSource read(List<Integer> ordinals, QueryContext context) {
        return read(ordinals, List.of(), context);
    }
}
