package dev.sinter.physical.exchange;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Domain;
import dev.sinter.expression.Facts;
import dev.sinter.physical.PhysicalPlan;
import dev.sinter.physical.PrepareContext;
import dev.sinter.runtime.Morsels;
import dev.sinter.runtime.Stateful;
import dev.sinter.runtime.WorkerContext;
import dev.sinter.runtime.exchange.PageList;
import dev.sinter.table.BatchSource;
import dev.sinter.vector.BatchIterator;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A subplan that stands in several places of a query. The first to be prepared runs it, and all read those rows. */
public final class SharedExec extends PhysicalPlan implements Stateful<BatchSource> {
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
    public Morsels prepare(PrepareContext driver) {
        PageList rows = driver.shared(id, () -> driver.collect(this, child(0), child(0).prepare(driver), false));
        return Morsels.of(driver.keep(this, rows.borrowed()).morsels());
    }

    @Override
    public BatchIterator batches(WorkerContext worker) {
        return worker.state(this).newIterator();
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
