package dev.sinter.physical;

import dev.sinter.codegen.CodegenContext;
import dev.sinter.codegen.CodegenSupport;
import dev.sinter.codegen.Downstream;
import dev.sinter.codegen.Producer;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Facts;
import dev.sinter.expression.SortOrder;
import dev.sinter.plan.QueryPlan;
import dev.sinter.runtime.Morsels;
import dev.sinter.runtime.Operator;
import dev.sinter.runtime.RuntimeFilter;
import dev.sinter.runtime.WorkerContext;
import dev.sinter.vector.BatchIterator;
import dev.sinter.volcano.BatchRows;
import dev.sinter.volcano.RowBatches;
import dev.sinter.volcano.RowIterator;
import java.util.List;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;

/**
 * An operator that can run. {@link #prepare} is called once, and then each worker makes an iterator and reads morsels
 * through it. An operator overrides {@link #rows} or {@link #batches}, and gets the other for free. It
 * reads its children through {@link WorkerContext#rows} and {@link WorkerContext#batches}, which count.
 */
public abstract class PhysicalPlan extends QueryPlan<PhysicalPlan> implements Operator {
    private final List<Attribute> output;
    private final Facts facts;

    /** Set while the query is planned, and seldom asked unless it is observed. */
    private @Nullable DoubleSupplier estimate;

    protected PhysicalPlan(List<PhysicalPlan> children, List<Attribute> output, Facts facts) {
        super(children);
        this.output = List.copyOf(output);
        this.facts = facts;
    }

    /** An operator whose rows are some of its only child's. */
    protected PhysicalPlan(PhysicalPlan child) {
        this(List.of(child), child.output(), child.facts());
    }

    @Override
    public final List<Attribute> output() {
        return output;
    }

    @Override
    public final Facts facts() {
        return facts;
    }

    @Override
    public List<Expression> expressions() {
        return List.of();
    }

    @Override
    public boolean keepsRows() {
        return false;
    }

    /** For the planner: says how many rows the optimizer expects, unless it has said so before. */
    public final void expect(DoubleSupplier rows) {
        PhysicalPlan operator = this;
        while (operator.keepsRows()) {
            operator = operator.child(0);
        }
        if (operator.estimate == null) {
            operator.estimate = rows;
        }
    }

    /** The number of rows that the optimizer expects. */
    public final double estimatedRows() {
        return estimate != null ? estimate.getAsDouble() : derivedEstimate();
    }

    /** Whether a good part of the rows with which this operator's pipeline starts are expected to come out of it. */
    public final boolean keepsManyRows() {
        PhysicalPlan start = this;
        while (start instanceof CodegenSupport fused
                && !fused.blocks()
                && !start.children().isEmpty()) {
            start = start.child(0);
        }
        return 3 * estimatedRows() >= start.estimatedRows();
    }

    /** The estimate for an operator that the optimizer knew nothing of. */
    protected double derivedEstimate() {
        return children().isEmpty() ? 1 : child(0).estimatedRows();
    }

    @Override
    protected final PhysicalPlan succeededBy(PhysicalPlan rebuilt) {
        rebuilt.estimate = estimate;
        return super.succeededBy(rebuilt);
    }

    /** How rows are spread over morsels. */
    public Partitioning outputPartitioning() {
        return Partitioning.Plain.ANY;
    }

    /** The order of the rows within each morsel. */
    public List<SortOrder> outputOrdering() {
        return List.of();
    }

    /** Whether the rows within each morsel are known to be in an order. */
    public final boolean isOrderedBy(List<SortOrder> order) {
        List<SortOrder> given = outputOrdering();
        return given.size() >= order.size() && given.subList(0, order.size()).equals(order);
    }

    /** Whether it is proven that no two output rows agree in all of these columns. */
    public boolean isUniqueBy(List<Attribute> columns) {
        return false;
    }

    /** What this operator needs of its first child's {@link #outputPartitioning()}. */
    public Partitioning requiredPartitioning() {
        return Partitioning.Plain.ANY;
    }

    /** What this operator needs of its first child's {@link #outputOrdering()}. */
    public List<SortOrder> requiredOrdering() {
        return List.of();
    }

    /**
     * This operator with a run-time filter on one of its output columns handed down to the scans that can apply it; the
     * very same operator if there are none. Rows that fail the filter may or may not be dropped.
     */
    public PhysicalPlan withRuntimeFilter(Attribute column, RuntimeFilter filter) {
        return this;
    }

    /**
     * This operator with its morsels cut so that rows with equal values of these columns are in the same one, if the order
     * of the stored rows allows that; otherwise the very same operator.
     */
    public PhysicalPlan clusteredBy(List<Attribute> columns) {
        return this;
    }

    /** Runs what must have ended before the first row can be read, such as a join's build side. */
    public Morsels prepare(PrepareContext driver) {
        return child(0).prepare(driver);
    }

    @Override
    public RowIterator rows(WorkerContext worker) {
        return new BatchRows(
                worker.timedBatches(this), output.size(), worker.query().cancellation());
    }

    @Override
    public BatchIterator batches(WorkerContext worker) {
        return new RowBatches(rows(worker), Expression.typesOf(output));
    }

    /** The code that gives the rows of an input. */
    protected static Producer produceFrom(PhysicalPlan input, CodegenContext context, Downstream downstream) {
        return context.produce(input, downstream);
    }

    /** Hands a run-time filter to the only child, for an operator that treats each row alone. */
    protected final PhysicalPlan filterChild(Attribute column, RuntimeFilter filter) {
        return withChildren(List.of(child(0).withRuntimeFilter(column, filter)));
    }
}
