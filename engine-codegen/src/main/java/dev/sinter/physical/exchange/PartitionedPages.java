package dev.sinter.physical.exchange;

import dev.sinter.context.MemoryBudget;
import dev.sinter.execution.Execution;
import dev.sinter.source.BatchSource;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The rows of an exchange. Each page is ordered by partition and knows where each partition starts, so that workers write
 * whole pages and need no buffer for each partition. Small partitions are read together, as one morsel.
 */
final class PartitionedPages implements BatchSource, Execution.Releasable {
    static final int PAGE_ROWS = 1 << 15;
    private static final int MIN_MORSEL_ROWS = 1 << 13;

    private static final class Page {
        final ColumnarBatch rows;
        final int[] starts;

        Page(ColumnarBatch rows, int[] starts) {
            this.rows = rows;
            this.starts = starts;
        }
    }

    private final MemoryBudget budget;
    private final List<Page> pages = new ArrayList<>();
    private final List<MemoryBudget.Reservation> memory = new ArrayList<>();
    /** The first partition of each morsel, and then the number of partitions. */
    private final List<Integer> firstPartitions = new ArrayList<>(List.of(0));

    PartitionedPages(MemoryBudget budget) {
        this.budget = budget;
    }

    synchronized MemoryBudget.Reservation reservation() {
        memory.add(budget.reservation("an exchange"));
        return memory.get(memory.size() - 1);
    }

    /** One worker's way to add pages: it copies each, ordered by partition, and returns the copy. */
    UnaryOperator<ColumnarBatch> scatterer(Partitioner partitioner, int partitions) {
        return new UnaryOperator<>() {
            private int[] assigned = {};
            private int[] order = {};

            @Override
            public ColumnarBatch apply(ColumnarBatch page) {
                if (assigned.length < page.size) {
                    assigned = new int[page.size];
                    order = new int[page.size];
                }
                partitioner.assign(page, assigned);
                int[] starts = countingSort(assigned, page.size, partitions, order);
                ColumnarBatch sorted = page.emptyLike(page.size);
                sorted.appendRows(page, order, 0, page.size);
                add(new Page(sorted, starts));
                return sorted;
            }
        };
    }

    /** Adds a page when there is only one partition. */
    void addWhole(ColumnarBatch page) {
        add(new Page(page, new int[] {0, page.size}));
    }

    /** Divides the partitions into morsels, once all pages are in. */
    PartitionedPages seal(int partitions) {
        long rows = 0;
        for (int partition = 0; partition < partitions; partition++) {
            for (Page page : pages) {
                rows += page.starts[partition + 1] - page.starts[partition];
            }
            if (rows >= MIN_MORSEL_ROWS || (rows > 0 && partition == partitions - 1)) {
                firstPartitions.add(partition + 1);
                rows = 0;
            }
        }
        return this;
    }

    /** Makes each partition a morsel, however small, once all pages are in. */
    PartitionedPages sealEach(int partitions) {
        for (int partition = 1; partition <= partitions; partition++) {
            firstPartitions.add(partition);
        }
        return this;
    }

    /** One column's vector in each page. */
    ColumnVector[] column(int position) {
        ColumnVector[] vectors = new ColumnVector[pages.size()];
        for (int page = 0; page < vectors.length; page++) {
            vectors[page] = pages.get(page).rows.columns[position];
        }
        return vectors;
    }

    private synchronized void add(Page page) {
        pages.add(page);
    }

    private static int[] countingSort(int[] assigned, int size, int partitions, int[] order) {
        int[] starts = new int[partitions + 1];
        for (int row = 0; row < size; row++) {
            starts[assigned[row] + 1]++;
        }
        for (int partition = 0; partition < partitions; partition++) {
            starts[partition + 1] += starts[partition];
        }
        int[] next = starts.clone();
        for (int row = 0; row < size; row++) {
            order[next[assigned[row]]++] = row;
        }
        return starts;
    }

    @Override
    public int morsels() {
        return firstPartitions.size() - 1;
    }

    @Override
    public BatchIterator newIterator() {
        // A join makes an iterator over its streamed side even if only its build side has morsels.
        ColumnarBatch batch = pages.isEmpty()
                ? ColumnarBatch.of(List.of(), 0)
                : pages.get(0).rows.emptyLike(0);
        return new BatchIterator() {
            private int first;
            private int end;
            private int pageIndex;
            private int copied;

            @Override
            public void open(int morsel) {
                first = firstPartitions.get(morsel);
                end = firstPartitions.get(morsel + 1);
                pageIndex = 0;
                copied = 0;
            }

            @Override
            public @Nullable ColumnarBatch next() {
                batch.clear();
                while (pageIndex < pages.size() && batch.size < ColumnarBatch.ROWS) {
                    Page page = pages.get(pageIndex);
                    int from = page.starts[first] + copied;
                    int count = Math.min(page.starts[end] - from, ColumnarBatch.ROWS - batch.size);
                    batch.appendRange(page.rows, from, count);
                    copied += count;
                    if (from + count == page.starts[end]) {
                        pageIndex++;
                        copied = 0;
                    }
                }
                return batch.size == 0 ? null : batch;
            }
        };
    }

    @Override
    public void release() {
        memory.forEach(MemoryBudget.Reservation::release);
    }
}
