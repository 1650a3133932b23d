package dev.sinter.physical.exchange;

import dev.sinter.expression.Attribute;
import dev.sinter.physical.Partitioning;
import dev.sinter.physical.PhysicalPlan;
import dev.sinter.physical.PrepareContext;
import dev.sinter.runtime.Morsels;
import dev.sinter.runtime.Releasable;
import dev.sinter.runtime.RuntimeFilter;
import dev.sinter.runtime.Stateful;
import dev.sinter.runtime.WorkerContext;
import dev.sinter.runtime.exchange.PageList;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnarBatch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads runs of its input's morsels as one, so that there are at most so many. The rows keep their order. */
public final class CoalesceExec extends PhysicalPlan implements Stateful<CoalesceExec.Prepared> {
    /** {@code collected} holds the input if its morsels may not all run at once. */
    record Prepared(int inputMorsels, int morsels, @Nullable PageList collected) implements Releasable {
        int firstOf(int morsel) {
            return (int) ((long) morsel * inputMorsels / morsels);
        }

        @Override
        public void release() {
            if (collected != null) {
                collected.release();
            }
        }
    }

    private final int partitions;

    public CoalesceExec(int partitions, PhysicalPlan child) {
        super(child);
        this.partitions = partitions;
    }

    @Override
    public Morsels prepare(PrepareContext driver) {
        Morsels input = child(0).prepare(driver);
        boolean streams =
                !input.drains() && (partitions == 1 || input.barriers().isEmpty());
        PageList collected = streams ? null : driver.collect(this, child(0), input, false);
        int inputMorsels = collected == null ? input.count() : collected.morsels();
        int morsels = Math.max(1, Math.min(partitions, inputMorsels));
        driver.keep(this, new Prepared(inputMorsels, morsels, collected));
        return Morsels.of(morsels);
    }

    @Override
    public BatchIterator batches(WorkerContext worker) {
        Prepared prepared = worker.state(this);
        PageList collected = prepared.collected();
        BatchIterator input = collected == null ? worker.batches(child(0)) : collected.newIterator();
        return new BatchIterator() {
            private int current;
            private int end;
            private boolean opened;

            @Override
            public void open(int morsel) {
                current = prepared.firstOf(morsel);
                end = prepared.firstOf(morsel + 1);
                opened = false;
            }

            @Override
            public @Nullable ColumnarBatch next() {
                for (; current < end; current++) {
                    if (!opened) {
                        worker.query().cancellation().check();
                        input.open(current);
                    }
                    ColumnarBatch batch = input.next();
                    opened = batch != null;
                    if (opened) {
                        return batch;
                    }
                }
                return null;
            }

            @Override
            public void close() {
                input.close();
            }
        };
    }

    @Override
    public Partitioning outputPartitioning() {
        return partitions == 1 ? Partitioning.Plain.SINGLE : Partitioning.Plain.ANY;
    }

    @Override
    public PhysicalPlan withRuntimeFilter(Attribute column, RuntimeFilter filter) {
        return filterChild(column, filter);
    }

    @Override
    public boolean isUniqueBy(List<Attribute> keys) {
        return child(0).isUniqueBy(keys);
    }

    @Override
    public boolean keepsRows() {
        return true;
    }

    @Override
    protected PhysicalPlan rebuild(List<PhysicalPlan> children) {
        return new CoalesceExec(partitions, children.get(0));
    }

    @Override
    public String describe() {
        return "Coalesce " + partitions;
    }
}
