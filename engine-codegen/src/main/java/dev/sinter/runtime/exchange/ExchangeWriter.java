package dev.sinter.runtime.exchange;

import dev.sinter.memory.MemoryBudget;
import dev.sinter.vector.BatchSink;
import dev.sinter.vector.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** One worker's sink that gathers rows into pages, whose size follows the budget. */
public final class ExchangeWriter implements BatchSink {
    private static final int PAGE_ROWS = 1 << 15;

    private final long pageBytes;
    private final MemoryBudget.Reservation memory;
    private final PageSink keep;
    private @Nullable ColumnarBatch page;
    private int capacity;

    public ExchangeWriter(PartitionedPages pages, PageSink keep) {
        this.pageBytes = pages.pageBytes();
        this.memory = pages.reservation();
        this.keep = keep;
    }

    @Override
    public void accept(int morsel, ColumnarBatch batch) {
        int from = 0;
        while (from < batch.size) {
            if (page == null) {
                page = batch.emptyLike(capacity);
            }
            int count = Math.min(Math.min(batch.size - from, ColumnarBatch.ROWS), PAGE_ROWS - page.size);
            page.appendRange(batch, from, count);
            from += count;
            long bytes = page.retainedBytes();
            // The page, and its copy in the order of the partitions.
            memory.resize(2 * bytes);
            if (bytes > pageBytes || page.size == PAGE_ROWS) {
                capacity = bytes > pageBytes ? 0 : PAGE_ROWS;
                if (keep.take(page) || bytes > pageBytes) {
                    page = null;
                    memory.release();
                } else {
                    page.clear();
                }
            }
        }
    }

    @Override
    public void finish() {
        if (page != null && page.size > 0) {
            keep.take(page);
        }
        page = null;
        memory.release();
    }
}
