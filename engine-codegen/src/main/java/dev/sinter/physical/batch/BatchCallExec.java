package dev.sinter.physical.batch;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.SortOrder;
import dev.sinter.function.batch.BatchFunction;
import dev.sinter.physical.Partitioning;
import dev.sinter.physical.PhysicalPlan;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.runtime.WorkerContext;
import dev.sinter.vector.BatchIterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Adds to each row the values of some batch functions. The rows keep their order. */
public final class BatchCallExec extends PhysicalPlan {
    /**
     * One call on columns of the input.
     *
     * @param guard a column that is true in the rows for which the function is called. The others get NULL
     * @param tentative whether rows on which the code fails get NULL too
     */
    public record BatchCall(
            BatchFunction function,
            List<Attribute> arguments,
            @Nullable Attribute guard,
            boolean tentative,
            Attribute result) {
        @Override
        public String toString() {
            return (tentative ? "try " : "")
                    + function.render(
                            arguments.stream().map(Expression::toString).toList())
                    + (guard == null ? "" : " if " + guard) + " AS " + result;
        }
    }

    private final List<BatchCall> calls;

    public BatchCallExec(List<BatchCall> calls, PhysicalPlan child) {
        super(
                List.of(child),
                LogicalPlan.concat(
                        child.output(), calls.stream().map(BatchCall::result).toList()),
                child.facts());
        this.calls = List.copyOf(calls);
    }

    @Override
    public BatchIterator batches(WorkerContext worker) {
        return new BatchCallIterator(calls, child(0), worker.batches(child(0)), worker.query(this));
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
    protected PhysicalPlan rebuild(List<PhysicalPlan> children) {
        return new BatchCallExec(calls, children.get(0));
    }

    @Override
    public String describe() {
        return "BatchCall " + calls;
    }
}
