package dev.sinter.physical.exchange;

import dev.sinter.execution.Execution;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Domain;
import dev.sinter.expression.Facts;
import dev.sinter.physical.PhysicalPlan;
import dev.sinter.runtime.Morsels;
import dev.sinter.vector.BatchIterator;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A subplan that stands in several places of a query. The first to be prepared runs it, and all read those rows. */
public final class SharedExec extends PhysicalPlan {
    private final long id;

    public SharedExec(long id, PhysicalPlan child) {
        this(id, child.output(), child);
    }

    /** {@code output} has this place's own attributes for the child's columns. */
    public SharedExec(long id, List<Attribute> output, PhysicalPlan child) {
        super(List.of(child), output, factsOf(output, child));
        this.id = id;
    }

    private static Facts factsOf(List<Attribute> output, PhysicalPlan child) {
        Map<Attribute, Domain> domains = new HashMap<>();
        for (int i = 0; i < output.size(); i++) {
            domains.put(output.get(i), child.facts().of(child.output().get(i)));
        }
        return new Facts(domains);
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
        return execution.shared(
                id, () -> PageList.collect(this, child(0), child(0).prepare(execution), false, execution));
    }

    @Override
    public boolean isUniqueBy(List<Attribute> keys) {
        List<Attribute> childKeys = new ArrayList<>();
        for (int i = 0; i < output().size(); i++) {
            if (keys.contains(output().get(i))) {
                childKeys.add(child(0).output().get(i));
            }
        }
        return child(0).isUniqueBy(childKeys);
    }

    @Override
    protected PhysicalPlan rebuild(List<PhysicalPlan> children) {
        return new SharedExec(id, output(), children.get(0));
    }

    @Override
    public String describe() {
        return "ReusedExchange " + id;
    }
}
