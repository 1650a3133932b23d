package dev.sinter.physical;

import dev.sinter.codegen.CodegenContext;
import dev.sinter.codegen.CodegenSupport;
import dev.sinter.codegen.Downstream;
import dev.sinter.codegen.Producer;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.SortOrder;
import dev.sinter.interpreter.Evaluator;
import dev.sinter.interpreter.Interpreter;
import dev.sinter.query.QueryContext;
import dev.sinter.runtime.RuntimeFilter;
import dev.sinter.runtime.WorkerContext;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.Value;
import dev.sinter.vectorized.FilterStep;
import dev.sinter.vectorized.StepContext;
import dev.sinter.volcano.RowIterator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The rows for which a condition is true. */
public final class FilterExec extends PhysicalPlan implements CodegenSupport, StepSupport {
    private final Expression condition;

    public FilterExec(Expression condition, PhysicalPlan child) {
        super(List.of(child), child.output(), child.facts().where(condition));
        this.condition = condition;
    }

    @Override
    public Producer produce(CodegenContext context, Downstream downstream) {
        if (child(0) instanceof SelectiveScan scan
                && !scan.needsLoop()
                && !downstream.stopCheck()
                && downstream.limits().isEmpty()) {
            return context.produceUncounted(
                    child(0), downstream.forwarding(null), selected -> scan.produceWhere(condition, context, selected));
        }
        return produceFrom(child(0), context, downstream.through(() -> doConsume(context, downstream)));
    }

    private void doConsume(CodegenContext context, Downstream downstream) {
        context.filter(condition, downstream::consume);
    }

    @Override
    public List<Expression> stepExpressions() {
        return List.of(condition);
    }

    @Override
    public BatchIterator steps(WorkerContext worker, StepContext context, Set<Attribute> wanted) {
        BatchIterator input = StepSupport.of(child(0), worker, context, StepSupport.with(wanted, List.of(condition)));
        return new FilterStep(input, output(), condition, wanted, context);
    }

    @Override
    public RowIterator rows(WorkerContext worker) {
        return filter(worker.rows(child(0)), output(), condition, worker.query());
    }

    /** The rows of an iterator over the given columns for which a condition is true. */
    public static RowIterator filter(
            RowIterator rows, List<Attribute> columns, Expression condition, QueryContext context) {
        Evaluator test = new Interpreter(columns, context).bindCondition(condition);
        return new RowIterator.Unary(rows) {
            @Override
            public Value @Nullable [] next() {
                Value[] row = input.next();
                while (row != null && !test.evaluate(row).isTrue()) {
                    row = input.next();
                }
                return row;
            }
        };
    }

    @Override
    public Partitioning outputPartitioning() {
        return child(0).outputPartitioning();
    }

    @Override
    public List<SortOrder> outputOrdering() {
        return child(0).outputOrdering();
    }

    @Override
    public PhysicalPlan withRuntimeFilter(Attribute column, RuntimeFilter filter) {
        if (!condition.deterministic()) {
            return this;
        }
        return filterChild(column, filter.below(List.of(condition)));
    }

    @Override
    public PhysicalPlan clusteredBy(List<Attribute> keys) {
        return withChildren(List.of(child(0).clusteredBy(keys)));
    }

    @Override
    public boolean isUniqueBy(List<Attribute> keys) {
        return child(0).isUniqueBy(keys);
    }

    @Override
    protected PhysicalPlan rebuild(List<PhysicalPlan> children) {
        return new FilterExec(condition, children.get(0));
    }

    @Override
    public String describe() {
        return "Filter " + condition;
    }
}
