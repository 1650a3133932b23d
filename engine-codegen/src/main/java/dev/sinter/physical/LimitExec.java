package dev.sinter.physical;

import dev.sinter.codegen.CodegenContext;
import dev.sinter.codegen.CodegenSupport;
import dev.sinter.codegen.Downstream;
import dev.sinter.codegen.Producer;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.expression.SortOrder;
import dev.sinter.plan.Limit;
import dev.sinter.runtime.WorkerContext;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.Value;
import dev.sinter.vectorized.Gather;
import dev.sinter.vectorized.LimitStep;
import dev.sinter.vectorized.StepContext;
import dev.sinter.volcano.RowIterator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Skips some rows and then gives some. A global limit reads one morsel. A local one counts each worker's rows, which is
 * enough for the global one above it, since a worker takes its morsels in order.
 */
public final class LimitExec extends PhysicalPlan implements CodegenSupport, StepSupport {
    private final boolean global;
    private final long offset;
    private final long end;

    private LimitExec(boolean global, long offset, long end, PhysicalPlan child) {
        super(child);
        this.global = global;
        this.offset = offset;
        this.end = end;
    }

    public static LimitExec local(long count, PhysicalPlan child) {
        return new LimitExec(false, 0, count, child);
    }

    /** The rows from position {@code offset} up to but without {@code end}. */
    public static LimitExec global(long offset, long end, PhysicalPlan child) {
        return new LimitExec(true, offset, end, child);
    }

    @Override
    public Producer produce(CodegenContext context, Downstream downstream) {
        String count = context.field(long.class, "limitCount", "0L");
        String first = context.evaluate(Literal.of(offset)).value();
        String last = context.evaluate(Literal.of(end)).value();
        Runnable doConsume = () -> context.code("""
                if ($count < $last && $count++ >= $first) {
                  $consume
                }
                """)
                .with("count", count)
                .with("first", first)
                .with("last", last)
                .body("consume", downstream::consume)
                .emit();
        return produceFrom(child(0), context, downstream.limited(count + " < " + last, doConsume));
    }

    @Override
    public List<Expression> stepExpressions() {
        return List.of();
    }

    @Override
    public BatchIterator steps(WorkerContext worker, StepContext context, Set<Attribute> wanted) {
        return new LimitStep(
                StepSupport.of(child(0), worker, context, wanted),
                offset,
                end,
                new Gather(output(), wanted, context),
                context);
    }

    @Override
    public RowIterator rows(WorkerContext worker) {
        return new RowIterator.Unary(worker.rows(child(0))) {
            private long count;

            @Override
            public Value @Nullable [] next() {
                while (count < end) {
                    Value[] row = input.next();
                    if (row == null || count++ >= offset) {
                        return row;
                    }
                }
                return null;
            }
        };
    }

    @Override
    public Partitioning requiredPartitioning() {
        return global ? Partitioning.Plain.SINGLE : Partitioning.Plain.ANY;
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
    protected double derivedEstimate() {
        return Math.min(child(0).estimatedRows(), (double) end);
    }

    @Override
    protected PhysicalPlan rebuild(List<PhysicalPlan> children) {
        return new LimitExec(global, offset, end, children.get(0));
    }

    @Override
    public String describe() {
        return (global ? "GlobalLimit " : "LocalLimit ")
                + (end == Limit.ALL ? "ALL" : end - offset)
                + (offset == 0 ? "" : ", offset " + offset);
    }
}
