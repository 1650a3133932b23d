package dev.sinter.runtime.exchange;

import dev.sinter.memory.MemoryBudget;
import dev.sinter.vector.BatchSink;
import dev.sinter.vector.ColumnarBatch;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One worker's sink that copies rows into pages of a fixed number of rows, which it reserves from the budget. */
public final class PageBuilder implements BatchSink {
    /** So that a page of long strings stays far below the size limit of an array. */
    private static final long MAX_PAGE_BYTES = 16 << 20;

    private final int pageRows;
    private final MemoryBudget.Reservation memory;
    private final UnaryOperator<ColumnarBatch> keep;
    private @Nullable ColumnarBatch page;
    private long keptBytes;

    /**
     * Starts a writer.
     *
     * @param keep takes each full page, and returns the batch that it keeps: the page itself, or a copy, in which case
     *     the page is used again
     */
    public PageBuilder(int pageRows, MemoryBudget.Reservation memory, UnaryOperator<ColumnarBatch> keep) {
        this.pageRows = pageRows;
        this.memory = memory;
        this.keep = keep;
    }

    @Override
    public void accept(int morsel, ColumnarBatch batch) {
        int from = 0;
        while (from < batch.size) {
            if (page == null) {
                page = batch.emptyLike(keptBytes == 0 ? 0 : pageRows);
            }
            int count = Math.min(batch.size - from, pageRows - page.size);
            page.appendRange(batch, from, count);
            from += count;
            long bytes = page.retainedBytes();
            memory.resize(keptBytes + bytes);
            if (bytes > MAX_PAGE_BYTES || page.size == pageRows) {
                flush(page, bytes <= MAX_PAGE_BYTES);
            }
        }
    }

    @Override
    public void finish() {
        if (page != null && page.size > 0) {
            flush(page, false);
        }
        page = null;
        memory.resize(keptBytes);
    }

    private void flush(ColumnarBatch full, boolean reusable) {
        ColumnarBatch kept = keep.apply(full);
        keptBytes += kept.retainedBytes() + 64;
        if (kept == full || !reusable) {
            page = null;
        } else {
            full.clear();
        }
    }
}
