package dev.sinter.physical.exchange;

import dev.sinter.context.MemoryBudget;
import dev.sinter.execution.Execution;
import dev.sinter.physical.PhysicalPlan;
import dev.sinter.runtime.Morsels;
import dev.sinter.source.BatchSource;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnarBatch;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Batches that are held whole, in order. Each is a morsel, unless all are to be one. */
public final class PageList implements BatchSource, Execution.Releasable {
    private final List<ColumnarBatch> pages;
    private final boolean oneMorsel;
    private final List<MemoryBudget.Reservation> memory = new ArrayList<>();

    public PageList(List<ColumnarBatch> pages, boolean oneMorsel) {
        this.pages = pages;
        this.oneMorsel = oneMorsel;
    }

    /** Runs a prepared operator, and keeps its rows in their order. */
    public static PageList collect(PhysicalPlan input, Morsels morsels, boolean oneMorsel, Execution execution) {
        record Page(int morsel, ColumnarBatch rows) {}
        List<Page> collected = new ArrayList<>();
        PageList list = new PageList(new ArrayList<>(), oneMorsel);
        execution.run(input, morsels, () -> {
            MemoryBudget.Reservation memory = execution.context().memory().reservation("an intermediate result");
            synchronized (collected) {
                list.memory.add(memory);
            }
            return (morsel, batch) -> {
                ColumnarBatch copy = batch.copy();
                memory.grow(copy.retainedBytes() + 64);
                synchronized (collected) {
                    collected.add(new Page(morsel, copy));
                }
            };
        });
        collected.sort(Comparator.comparingInt(Page::morsel));
        for (Page page : collected) {
            list.pages.add(page.rows());
        }
        return list;
    }

    public ColumnarBatch page(int index) {
        return pages.get(index);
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
                return next < end ? pages.get(next++) : null;
            }
        };
    }

    @Override
    public void release() {
        memory.forEach(MemoryBudget.Reservation::release);
    }
}
