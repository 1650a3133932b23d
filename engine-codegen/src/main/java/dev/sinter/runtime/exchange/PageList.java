package dev.sinter.runtime.exchange;

import dev.sinter.memory.MemoryBudget;
import dev.sinter.query.QueryContext;
import dev.sinter.runtime.Releasable;
import dev.sinter.spill.Block;
import dev.sinter.spill.SpillFile;
import dev.sinter.table.BatchSource;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.BatchSink;
import dev.sinter.vector.ColumnarBatch;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Batches that are kept whole and in order, on disk past the budget. Each is a morsel, unless all are to be one. */
public final class PageList implements BatchSource, Releasable {
    private static final int PAGE_OVERHEAD_BYTES = 64;

    /** A batch from one morsel of the input, with either its rows or its place on disk. */
    private record Entry(
            int morsel,
            @Nullable ColumnarBatch rows,
            @Nullable Block block) {}

    private final List<Entry> pages = new ArrayList<>();
    private final boolean oneMorsel;
    private final List<MemoryBudget.Reservation> memory = new ArrayList<>();
    private volatile @Nullable SpillFile file;

    public PageList(List<ColumnarBatch> batches, boolean oneMorsel) {
        for (ColumnarBatch batch : batches) {
            pages.add(new Entry(0, batch, null));
        }
        this.oneMorsel = oneMorsel;
    }

    /** Keeps in their order the rows that a run puts into the sinks which it asks for. */
    public static PageList collect(QueryContext context, boolean oneMorsel, Consumer<Supplier<BatchSink>> run) {
        PageList list = new PageList(List.of(), oneMorsel);
        run.accept(() -> list.newSink(context));
        list.pages.sort(Comparator.comparingInt(Entry::morsel));
        return list;
    }

    private synchronized BatchSink newSink(QueryContext context) {
        MemoryBudget.Reservation held = context.memory().reservation("an intermediate result");
        memory.add(held);
        return (morsel, batch) -> {
            Entry entry;
            ColumnarBatch copy = batch.copy();
            if (held.tryGrow(copy.retainedBytes() + PAGE_OVERHEAD_BYTES)) {
                entry = new Entry(morsel, copy, null);
            } else {
                held.grow(PAGE_OVERHEAD_BYTES);
                entry = new Entry(morsel, null, fileFor(copy, context).write(copy, 0, copy.size));
            }
            synchronized (this) {
                pages.add(entry);
            }
        };
    }

    private synchronized SpillFile fileFor(ColumnarBatch batch, QueryContext context) {
        SpillFile disk = file;
        if (disk == null) {
            disk = context.spills().create(batch.types());
            file = disk;
        }
        return disk;
    }

    /** A page's rows, which are read anew if it is on disk. */
    public ColumnarBatch page(int index) {
        Entry page = pages.get(index);
        if (page.rows() != null) {
            return page.rows();
        }
        SpillFile disk = Objects.requireNonNull(file);
        ColumnarBatch rows = ColumnarBatch.of(disk.types(), 0);
        disk.read(Objects.requireNonNull(page.block()), rows);
        return rows;
    }

    /** The same rows for a reader that does not own them, and so does not release them. */
    public BatchSource borrowed() {
        return new BatchSource() {
            @Override
            public int morsels() {
                return PageList.this.morsels();
            }

            @Override
            public BatchIterator newIterator() {
                return PageList.this.newIterator();
            }
        };
    }

    @Override
    public int morsels() {
        return oneMorsel ? 1 : pages.size();
    }

    @Override
    public BatchIterator newIterator() {
        return new BatchIterator() {
            private int next;
            private int end;

            @Override
            public void open(int morsel) {
                next = morsel;
                end = oneMorsel ? pages.size() : morsel + 1;
            }

            @Override
            public @Nullable ColumnarBatch next() {
                return next < end ? page(next++) : null;
            }
        };
    }

    @Override
    public synchronized void release() {
        memory.forEach(MemoryBudget.Reservation::release);
        SpillFile disk = file;
        if (disk != null) {
            disk.close();
        }
    }
}
