package dev.sinter.files.parquet.scan;

import dev.sinter.table.ScanFilter;
import dev.sinter.table.filter.AdaptiveFilter;
import dev.sinter.vector.Apart;
import dev.sinter.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/** A filter on one column. Where the column has a dictionary, each entry is tested once. */
final class ColumnFilter extends AdaptiveFilter<RowWindow> {
    private static final double COST_OF_A_CODE = 2;

    final ColumnCursor column;
    final VectorFilter test;

    /** An outcome for each entry of the dictionary, and then NULL's. */
    private byte[] outcomes = {};

    private long dictionaryNumber = -1;
    private boolean anyPasses;
    private boolean coded;

    /** Null if those of pages are not worth reading. */
    private final @Nullable ChunkStatistics statistics;

    private long pageNumber = -1;
    private boolean pageMayPass;

    private final Runnable filtering = new Filtering();

    @SuppressWarnings("NullAway.Init")
    private RowWindow current;

    ColumnFilter(ScanFilter filter, @Nullable ChunkStatistics statistics, ColumnCursor column) {
        super(filter.advisory());
        this.statistics = filter instanceof ScanFilter.IsNotNull ? null : statistics;
        this.column = column;
        test = new VectorFilter(filter);
    }

    @Override
    protected int apply(RowWindow window, int count) {
        current = window;
        Apart.run(filtering);
        return window.count;
    }

    private final class Filtering implements Runnable {
        @Override
        public void run() {
            column.filter(ColumnFilter.this, current);
        }
    }

    @Override
    protected double cost() {
        return coded ? COST_OF_A_CODE : test.cost();
    }

    /** Tests the values of the wanted rows; {@code packed} is as in {@link VectorFilter#mark}. */
    void keepPassing(ColumnVector values, boolean packed, RowWindow window) {
        coded = false;
        test.keepPassing(values, packed, window);
    }

    /** Whether the statistics of a cursor's page let any row pass. They are asked once for each page. */
    boolean mayPass(PageStatistics page) {
        if (page.number() != pageNumber) {
            pageNumber = page.number();
            pageMayPass = statistics == null || statistics.mayPass(test.filter, page.get(), page.rows());
        }
        return pageMayPass;
    }

    /** Tests a dictionary's entries, unless it is the same as last time, and says whether any row can pass. */
    boolean prepare(ColumnVector entries, long number) {
        coded = true;
        if (number != dictionaryNumber) {
            dictionaryNumber = number;
            if (outcomes.length <= entries.size) {
                outcomes = new byte[entries.size + 1];
            }
            test.mark(entries, true, outcomes);
            outcomes[entries.size] = (byte) (VectorFilter.passesNull(test.filter) ? 1 : 0);
            anyPasses = false;
            for (int code = 0; code <= entries.size && !anyPasses; code++) {
                anyPasses = outcomes[code] != 0;
            }
        }
        return anyPasses;
    }

    /** Tests the window's codes in the dictionary that was last prepared. */
    void keepPassing(int[] codes, RowWindow window) {
        window.keepCodes(codes, outcomes);
    }
}
