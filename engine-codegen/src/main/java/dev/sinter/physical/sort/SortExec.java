package dev.sinter.physical.sort;

import dev.sinter.codegen.BatchLoop;
import dev.sinter.codegen.BatchOutput;
import dev.sinter.codegen.CodegenContext;
import dev.sinter.codegen.CodegenSupport;
import dev.sinter.codegen.Downstream;
import dev.sinter.codegen.Producer;
import dev.sinter.codegen.Variable;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.SortOrder;
import dev.sinter.physical.Partitioning;
import dev.sinter.physical.PhysicalPlan;
import dev.sinter.physical.PrepareContext;
import dev.sinter.physical.StepSupport;
import dev.sinter.plan.Limit;
import dev.sinter.runtime.BatchWriter;
import dev.sinter.runtime.FedOperator;
import dev.sinter.runtime.Morsels;
import dev.sinter.runtime.RuntimeFilter;
import dev.sinter.runtime.Stateful;
import dev.sinter.runtime.WorkerContext;
import dev.sinter.runtime.sort.GroupLimit;
import dev.sinter.runtime.sort.SortKeys;
import dev.sinter.runtime.sort.Sorter;
import dev.sinter.table.ScanFilter;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.Ordering;
import dev.sinter.vectorized.StepContext;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Sorts by some of its input's columns, and with a limit keeps only the first rows. */
public final class SortExec extends PhysicalPlan implements CodegenSupport, StepSupport, Stateful<AtomicLong> {
    /** Which rows are put in order together. */
    public enum Extent {
        /** Those of each morsel. */
        MORSEL,
        /** Those of each worker, as the first step of a top-N. */
        WORKER,
        /** All. */
        GLOBAL
    }

    private final List<SortOrder> order;
    private final Extent extent;
    private final long limit;
    private final @Nullable RuntimeFilter threshold;
    private final @Nullable GroupLimit groups;

    public SortExec(List<SortOrder> order, Extent extent, PhysicalPlan child) {
        this(order, extent, Limit.ALL, null, child);
    }

    /** A top-N of at least one row, which publishes a filter on the first key if it is given one. */
    public SortExec(
            List<SortOrder> order, Extent extent, long limit, @Nullable RuntimeFilter threshold, PhysicalPlan child) {
        this(order, extent, limit, threshold, null, child);
    }

    private SortExec(
            List<SortOrder> order,
            Extent extent,
            long limit,
            @Nullable RuntimeFilter threshold,
            @Nullable GroupLimit groups,
            PhysicalPlan child) {
        super(child);
        this.order = order;
        this.extent = extent;
        this.limit = limit;
        this.threshold = threshold;
        this.groups = groups;
    }

    /** A sort of each morsel that may drop the rows beyond a limit for each group. */
    public static SortExec ofGroups(List<SortOrder> order, GroupLimit groups, PhysicalPlan child) {
        return new SortExec(order, Extent.MORSEL, Limit.ALL, null, groups, child);
    }

    @Override
    public Morsels prepare(PrepareContext driver) {
        if (threshold != null) {
            SortOrder first = order.get(0);
            AtomicLong bound = driver.keep(this, new AtomicLong(first.ascending() ? Long.MAX_VALUE : Long.MIN_VALUE));
            // NULLs that sort last are still wanted for as long as there are too few other rows.
            driver.publishFilter(
                    threshold.id(), ordinal -> new ScanFilter.Threshold(ordinal, bound, first.ascending(), true));
        }
        Morsels morsels = child(0).prepare(driver);
        return extent == Extent.WORKER ? morsels.draining() : morsels;
    }

    private Sorter newSorter(WorkerContext worker) {
        Sorter sorter = new Sorter(
                Expression.typesOf(output()),
                SortKeys.of(order, this),
                limit,
                groups,
                extent == Extent.WORKER,
                threshold == null ? null : worker.state(this),
                worker.query(this));
        sorter.reportTo(worker.meter(this), false);
        return sorter;
    }

    @Override
    public boolean blocks() {
        return true;
    }

    @Override
    public Producer produce(CodegenContext context, Downstream downstream) {
        String sorter = context.reference(Sorter.class, "sorter", this::newSorter);
        String writer = context.field(BatchWriter.class, "sortInput", sorter + ".writer()");
        Downstream write = BatchOutput.to(context, writer, output(), false);
        if (limit != Limit.ALL) {
            Downstream all = write;
            write = all.through(() -> context.when(admitted(context, sorter), all::consume))
                    .forwarding(all.forward());
        }
        Producer input = produceFrom(child(0), context, write);
        return new BatchLoop(context, output(), facts(), downstream).after("sort", sorter, input, writer + ".flush();");
    }

    /** The condition that the current row may be among the best, which spares most rows of a top-N from being written. */
    private String admitted(CodegenContext context, String sorter) {
        Variable key = context.evaluate(order.get(0).key());
        String test = switch (key.layout()) {
            case INT, LONG, BYTES -> sorter + ".admits(" + key.arguments() + ")";
            case FLOAT, DOUBLE ->
                sorter + ".admits(" + context.type(Ordering.class) + ".sortableBits(" + key.value() + "))";
            case BOOLEAN, WIDE, NESTED -> "true";
        };
        return key.nullable() ? key.isNull() + " || " + test : test;
    }

    @Override
    public List<Expression> stepExpressions() {
        return List.of();
    }

    @Override
    public BatchIterator steps(WorkerContext worker, StepContext context, Set<Attribute> wanted) {
        Sorter sorter = newSorter(worker);
        return new FedOperator(sorter, StepSupport.of(child(0), worker, context, Set.copyOf(output())), sorter);
    }

    @Override
    public BatchIterator batches(WorkerContext worker) {
        Sorter sorter = newSorter(worker);
        return new FedOperator(sorter, worker.rows(child(0)), sorter::add);
    }

    @Override
    public Partitioning requiredPartitioning() {
        if (extent != Extent.GLOBAL) {
            return Partitioning.Plain.ANY;
        }
        return limit == Limit.ALL ? new Partitioning.Ranges(order) : Partitioning.Plain.SINGLE;
    }

    @Override
    public Partitioning outputPartitioning() {
        return extent == Extent.WORKER ? Partitioning.Plain.ANY : child(0).outputPartitioning();
    }

    @Override
    public List<SortOrder> outputOrdering() {
        return order;
    }

    @Override
    public PhysicalPlan withRuntimeFilter(Attribute column, RuntimeFilter filter) {
        return limit == Limit.ALL && groups == null ? filterChild(column, filter) : this;
    }

    @Override
    public boolean isUniqueBy(List<Attribute> keys) {
        return child(0).isUniqueBy(keys);
    }

    @Override
    protected double derivedEstimate() {
        return Math.min(child(0).estimatedRows(), (double) limit);
    }

    @Override
    protected PhysicalPlan rebuild(List<PhysicalPlan> children) {
        return new SortExec(order, extent, limit, threshold, groups, children.get(0));
    }

    @Override
    public String describe() {
        if (limit == Limit.ALL) {
            return "Sort " + order + ", " + (extent == Extent.GLOBAL)
                    + (groups == null ? "" : ", GroupLimit " + groups.rank());
        }
        return (extent == Extent.WORKER ? "PartialTopN " : "TopN ") + limit + ", " + order
                + (threshold == null ? "" : ", RuntimeFilter " + threshold.id());
    }
}
