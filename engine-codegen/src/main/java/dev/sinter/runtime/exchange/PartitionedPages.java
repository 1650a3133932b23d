package dev.sinter.runtime.exchange;

import dev.sinter.memory.MemoryBudget;
import dev.sinter.query.QueryContext;
import dev.sinter.runtime.Releasable;
import dev.sinter.spill.SpillFile;
import dev.sinter.table.BatchSource;
import dev.sinter.types.DataType;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The rows of an exchange. Each page is ordered by partition and knows where each partition starts, so that workers write
 * whole pages and need no buffer for each partition. Small partitions are read together, as one morsel. The pages that
 * the budget has no room for go to disk.
 */
public final class PartitionedPages implements BatchSource, Releasable {
    private static final int MIN_MORSEL_ROWS = 8 * ColumnarBatch.ROWS;
    private static final int READER_ROWS = 24;
    private static final long MIN_PAGE_BYTES = 32 << 10;

    /** So that a page of long strings stays far below the size limit of an array. */
    private static final long MAX_PAGE_BYTES = 16 << 20;

    private final QueryContext context;
    private final long pageBytes;
    private final List<Page> pages = new ArrayList<>();
    private final List<MemoryBudget.Reservation> buffers = new ArrayList<>();
    private final MemoryBudget.Reservation held;
    private final MemoryBudget.Reservation indexes;

    /** The first partition of each morsel, and then the number of partitions. */
    private final List<Integer> firstPartitions = new ArrayList<>(List.of(0));

    private List<DataType> types = List.of();
    private @Nullable SpillFile file;

    public PartitionedPages(QueryContext context) {
        this.context = context;
        this.pageBytes = Math.max(
                MIN_PAGE_BYTES, Math.min(MAX_PAGE_BYTES, context.memory().share() / 4));
        this.held = context.memory().reservation("an exchange");
        this.indexes = context.memory().reservation("the index of an exchange on disk");
    }

    long pageBytes() {
        return pageBytes;
    }

    /** A reservation for one worker's buffer, which ends with these pages at the latest. */
    public synchronized MemoryBudget.Reservation reservation() {
        buffers.add(context.memory().reservation("the buffer of an exchange"));
        return buffers.get(buffers.size() - 1);
    }

    /** One worker's way to add pages: it copies each, ordered by partition, and so never holds on to one. */
    public PageSink scatterer(Partitioner partitioner, int partitions) {
        PartitionOrder order = new PartitionOrder(partitioner, partitions);
        return page -> {
            int[] starts = order.of(page);
            ColumnarBatch sorted = page.emptyLike(page.size);
            sorted.appendRows(page, order.rows(), 0, page.size);
            add(sorted, starts);
            return false;
        };
    }

    /**
     * As {@link #scatterer}, for pages that the caller gives away. Each column is ordered in a buffer that stays in the
     * cache, and is copied back, so that the rows take no new memory.
     */
    public PageSink rearranger(Partitioner partitioner, int partitions, List<DataType> columns) {
        PartitionOrder order = new PartitionOrder(partitioner, partitions);
        ColumnarBatch buffers = ColumnarBatch.of(columns, 0);
        return page -> {
            int[] starts = order.of(page);
            for (int i = 0; i < page.columns.length; i++) {
                ColumnVector buffer = buffers.columns[i];
                buffer.clear();
                buffer.appendRows(page.columns[i], order.rows(), 0, page.size);
                page.columns[i].clear();
                page.columns[i].appendRange(buffer, 0, page.size);
            }
            return add(page, starts);
        };
    }

    /** Adds a page when there is only one partition, and says whether that very batch stays in memory. */
    public boolean addWhole(ColumnarBatch page) {
        int[] starts = {0, page.size};
        if (page.contentBytes() > pageBytes) {
            return add(page, starts);
        }
        // The copy has no room to spare, and the writer's arrays need not grow again.
        add(page.copy(), starts);
        return false;
    }

    /** Divides the partitions into morsels, once all pages are in. */
    public PartitionedPages seal(int partitions) {
        makeRoomForReaders();
        long enoughBytes = enoughBytes(partitions);
        long rows = 0;
        long bytes = 0;
        for (int partition = 0; partition < partitions; partition++) {
            rows += rows(partition, partition + 1);
            bytes += bytes(partition, partition + 1);
            if (rows >= MIN_MORSEL_ROWS || (rows > 0 && (bytes >= enoughBytes || partition == partitions - 1))) {
                firstPartitions.add(partition + 1);
                rows = 0;
                bytes = 0;
            }
        }
        return this;
    }

    /** Each reader holds a few copies of a row. If rows are too large for all workers to, there are fewer morsels. */
    private long enoughBytes(int partitions) {
        long total = bytes(0, partitions);
        long rowBytes = 1 + total / Math.max(1, rows(0, partitions));
        long readers = Math.max(1, context.memory().limit() / (READER_ROWS * rowBytes));
        return readers < context.workers().threads()
                ? total / readers + 1
                : context.memory().share() / 4;
    }

    /** Makes each partition a morsel, however small, once all pages are in. */
    public PartitionedPages sealEach(int partitions) {
        makeRoomForReaders();
        for (int partition = 1; partition <= partitions; partition++) {
            firstPartitions.add(partition);
        }
        return this;
    }

    public boolean hasSpilled() {
        return file != null;
    }

    /** The rows of the partitions from {@code first} up to {@code end}. */
    public long rows(int first, int end) {
        long rows = 0;
        for (Page page : pages) {
            rows += page.starts[end] - page.starts[first];
        }
        return rows;
    }

    /** About the bytes of the partitions from {@code first} up to {@code end}. */
    public long bytes(int first, int end) {
        long bytes = 0;
        for (Page page : pages) {
            bytes += page.bytes(first, end);
        }
        return bytes;
    }

    /** A morsel's first partition; for the number of morsels, the end of the last. */
    public int firstPartition(int morsel) {
        return firstPartitions.get(morsel);
    }

    public int pageCount() {
        return pages.size();
    }

    /** All rows of a page, which are read anew if it is on disk. */
    ColumnarBatch page(int index) {
        Page page = pages.get(index);
        if (page.rows != null) {
            return page.rows;
        }
        ColumnarBatch rows = ColumnarBatch.of(types, page.size());
        Objects.requireNonNull(file).read(page.block(0, page.starts.length - 1), rows);
        return rows;
    }

    /** As {@link #page}, for the last time: the page's memory goes back to the budget. */
    public ColumnarBatch takePage(int index) {
        ColumnarBatch rows = page(index);
        Page page = pages.get(index);
        if (page.rows != null) {
            page.rows = null;
            synchronized (this) {
                held.grow(-page.bytes - page.indexBytes());
            }
        }
        return rows;
    }

    /** One column's vector in each page. What has to be read from disk is added to a reservation. */
    public ColumnVector[] column(int position, MemoryBudget.Reservation memory) {
        ColumnVector[] vectors = new ColumnVector[pages.size()];
        for (int page = 0; page < vectors.length; page++) {
            vectors[page] = page(page).columns[position];
            if (pages.get(page).rows == null) {
                memory.grow(vectors[page].retainedBytes());
            }
        }
        return vectors;
    }

    private boolean add(ColumnarBatch rows, int[] starts) {
        Page page = new Page(rows, starts);
        SpillFile disk;
        synchronized (this) {
            if (pages.isEmpty()) {
                types = rows.types();
            }
            pages.add(page);
            if (held.tryGrow(page.bytes + page.indexBytes())) {
                return true;
            }
            if (file == null) {
                file = context.spills().create(types);
            }
            disk = file;
            indexes.grow(page.indexBytes());
        }
        page.spill(disk);
        return false;
    }

    /** Once some pages are on disk memory is short, and it saves more in the tables and sorts that read the pages. */
    private void makeRoomForReaders() {
        SpillFile disk = file;
        if (disk == null) {
            return;
        }
        context.workers().forEach(pages.size(), index -> {
            Page page = pages.get(index);
            if (page.rows != null) {
                page.spill(disk);
                synchronized (this) {
                    held.grow(-page.bytes - page.indexBytes());
                    indexes.grow(page.indexBytes());
                }
            }
        });
    }

    @Override
    public int morsels() {
        return firstPartitions.size() - 1;
    }

    @Override
    public BatchIterator newIterator() {
        ColumnarBatch batch = ColumnarBatch.of(types, 0);
        SpillFile disk = file;
        MemoryBudget.Reservation memory = disk == null ? null : reservation();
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
                if (disk == null) {
                    copy();
                } else {
                    read(disk);
                    Objects.requireNonNull(memory).resize(batch.retainedBytes());
                }
                return batch.size == 0 ? null : batch;
            }

            private void copy() {
                while (pageIndex < pages.size()
                        && batch.size < ColumnarBatch.ROWS
                        && (batch.size == 0 || batch.contentBytes() <= pageBytes)) {
                    Page page = pages.get(pageIndex);
                    int from = page.starts[first] + copied;
                    int count = Math.min(page.starts[end] - from, ColumnarBatch.ROWS - batch.size);
                    batch.appendRange(Objects.requireNonNull(page.rows), from, count);
                    copied += count;
                    if (from + count == page.starts[end]) {
                        pageIndex++;
                        copied = 0;
                    }
                }
            }

            private void read(SpillFile from) {
                long bytes = 0;
                while (pageIndex < pages.size() && batch.size < ColumnarBatch.ROWS / 2 && bytes < pageBytes / 4) {
                    Page page = pages.get(pageIndex++);
                    from.readMore(page.block(first, end), batch);
                    bytes += page.bytes(first, end);
                }
            }

            @Override
            public void close() {
                if (memory != null) {
                    memory.release();
                }
            }
        };
    }

    @Override
    public synchronized void release() {
        buffers.forEach(MemoryBudget.Reservation::release);
        held.release();
        indexes.release();
        if (file != null) {
            file.close();
        }
    }
}
