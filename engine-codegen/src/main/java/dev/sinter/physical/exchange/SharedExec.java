package dev.sinter.physical.exchange;

import dev.sinter.execution.Execution;
import dev.sinter.expression.Attribute;
import dev.sinter.physical.PhysicalPlan;
import dev.sinter.runtime.Morsels;
import dev.sinter.vector.BatchIterator;
import java.util.List;

/** A subplan that stands in several places of a query. The first to be prepared runs it, and all read those rows. */
public final class SharedExec extends PhysicalPlan {
    private final long id;

    public SharedExec(long id, PhysicalPlan child) {
        super(child);
        this.id = id;
    }

    public long id() {
        return id;
    }

    @Override
    public Morsels prepare(Execution execution) {
        return Morsels.of(rowsOf(execution).morsels());
    }

    @Override
    public BatchIterator batches(Execution execution) {
        return rowsOf(execution).newIterator();
    }

    private PageList rowsOf(Execution execution) {
        return execution.shared(id, () -> PageList.collect(child(0), child(0).prepare(execution), false, execution));
    }

    @Override
    public boolean isUniqueBy(List<Attribute> keys) {
        return child(0).isUniqueBy(keys);
    }

    @Override
    protected PhysicalPlan rebuild(List<PhysicalPlan> children) {
        return new SharedExec(id, children.get(0));
    }

    @Override
    public String describe() {
        return "ReusedExchange " + id;
    }
}
