package dev.sinter.physical.aggregate;

import dev.sinter.aggregate.Accumulator;
import dev.sinter.codegen.BatchLoop;
import dev.sinter.codegen.CodegenContext;
import dev.sinter.codegen.CodegenSupport;
import dev.sinter.codegen.Downstream;
import dev.sinter.codegen.Producer;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Domain;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Facts;
import dev.sinter.expression.SortOrder;
import dev.sinter.physical.Partitioning;
import dev.sinter.physical.PhysicalPlan;
import dev.sinter.physical.PrepareContext;
import dev.sinter.physical.StepSupport;
import dev.sinter.runtime.FedOperator;
import dev.sinter.runtime.Morsels;
import dev.sinter.runtime.RuntimeFilter;
import dev.sinter.runtime.WorkerContext;
import dev.sinter.runtime.aggregate.AggregationSpec;
import dev.sinter.runtime.aggregate.GroupRows;
import dev.sinter.runtime.aggregate.GroupSteps;
import dev.sinter.runtime.aggregate.GroupTable;
import dev.sinter.runtime.aggregate.GroupUpdater;
import dev.sinter.runtime.aggregate.Grouping;
import dev.sinter.runtime.aggregate.ScanFolding;
import dev.sinter.table.FoldingScan;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vectorized.StepContext;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;

/** One step of an aggregation. The calls' results are computed from the slots by a projection above the last step. */
public final class HashAggregateExec extends PhysicalPlan implements CodegenSupport, StepSupport {
    private final Grouping grouping;
    private final AggregationSpec aggregation;

    public HashAggregateExec(AggregationSpec aggregation, PhysicalPlan child) {
        this(new Grouping(aggregation, child.facts(), child.outputOrdering()), child);
    }

    private HashAggregateExec(Grouping grouping, PhysicalPlan child) {
        super(List.of(child), grouping.aggregation.output(), factsOf(grouping.aggregation, child));
        this.grouping = grouping;
        this.aggregation = grouping.aggregation;
    }

    private static Facts factsOf(AggregationSpec aggregation, PhysicalPlan child) {
        Map<Attribute, Domain> slots = new HashMap<>();
        for (Accumulator.Slot slot : aggregation.slots()) {
            slots.put(aggregation.columnOf(slot), slot.domain());
        }
        return child.facts().project(aggregation.stored()).and(new Facts(slots));
    }

    private boolean isPartial() {
        return aggregation.mode() == AggregationSpec.Mode.PARTIAL;
    }

    /** Whether rows with equal keys come one after another, so that no table is searched: a sort aggregate. */
    private boolean isSorted() {
        return grouping.search == Grouping.Search.ADJACENT;
    }

    @Override
    public Morsels prepare(PrepareContext driver) {
        Morsels morsels = child(0).prepare(driver);
        return isPartial() ? morsels.draining() : morsels;
    }

    private GroupTable newTable(WorkerContext worker) {
        GroupTable table = grouping.newTable(worker.query(this));
        table.reportTo(worker.meter(this), true);
        return table;
    }

    @Override
    public boolean blocks() {
        return true;
    }

    @Override
    public Producer produce(CodegenContext context, Downstream downstream) {
        String table = context.reference(GroupTable.class, "groups", this::newTable);
        GroupUpdateCode update = new GroupUpdateCode(context, grouping, child(0), table);
        Producer input = produceFrom(child(0), context, Downstream.blocking(update::doConsume));
        return new BatchLoop(context, output(), facts(), downstream).after("aggregate", table, input, "");
    }

    @Override
    public List<Expression> stepExpressions() {
        return GroupSteps.expressionsOf(grouping);
    }

    @Override
    public BatchIterator steps(WorkerContext worker, StepContext context, Set<Attribute> wanted) {
        GroupTable table = newTable(worker);
        Set<Attribute> read = StepSupport.with(Set.copyOf(aggregation.stored()), stepExpressions());
        BatchIterator input = StepSupport.of(child(0), worker, context, read);
        if (GroupSteps.suits(grouping)) {
            GroupSteps steps = new GroupSteps(table, grouping, child(0).output(), read, context);
            return child(0).children().isEmpty() && context.source() instanceof FoldingScan scan
                    ? new FedOperator(table, input, ScanFolding.of(scan, child(0).output(), table, aggregation, steps))
                    : new FedOperator(table, input, steps);
        }
        return new FedOperator(table, input, new GroupRows(table, grouping, child(0).output(), read, context));
    }

    @Override
    public BatchIterator batches(WorkerContext worker) {
        GroupTable table = newTable(worker);
        GroupUpdater updater = new GroupUpdater(table, grouping, aggregation, child(0).output(), worker.query(this));
        return new FedOperator(table, worker.rows(child(0)), updater);
    }

    @Override
    public Partitioning requiredPartitioning() {
        if (aggregation.mode() == AggregationSpec.Mode.FINAL && grouping.hasFewGroups()) {
            return Partitioning.Plain.SINGLE;
        }
        return isPartial() ? Partitioning.Plain.ANY : Partitioning.clusteredBy(aggregation.keys());
    }

    @Override
    public Partitioning outputPartitioning() {
        return isPartial() ? Partitioning.Plain.ANY : child(0).outputPartitioning();
    }

    @Override
    public List<SortOrder> outputOrdering() {
        List<SortOrder> below = child(0).outputOrdering();
        return isSorted()
                ? below.subList(0, Math.min(below.size(), aggregation.keys().size()))
                : List.of();
    }

    @Override
    public PhysicalPlan withRuntimeFilter(Attribute column, RuntimeFilter filter) {
        return aggregation.keys().contains(column) ? filterChild(column, filter.belowAggregate()) : this;
    }

    @Override
    public boolean isUniqueBy(List<Attribute> keys) {
        return !isPartial() && keys.containsAll(aggregation.keys());
    }

    @Override
    protected double derivedEstimate() {
        return aggregation.groups();
    }

    @Override
    protected PhysicalPlan rebuild(List<PhysicalPlan> children) {
        return new HashAggregateExec(grouping, children.get(0));
    }

    @Override
    public String describe() {
        StringJoiner functions = new StringJoiner(", ");
        for (String function : aggregation.functions()) {
            functions.add((isPartial() ? "partial_" : "") + function);
        }
        return (isSorted() ? "Sort" : "Hash") + "Aggregate(keys=" + aggregation.keys() + ", functions=[" + functions
                + "])";
    }
}
