package dev.sinter.interpreter;

import dev.sinter.context.Cancellation;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.query.QueryContext;
import dev.sinter.vector.EvaluationContext;
import dev.sinter.vector.ValueLimits;
import org.jspecify.annotations.Nullable;

/** The evaluation that the calls of one worker's expressions share, in either mode. */
public final class QueryEvaluationContext implements EvaluationContext {
    private final Cancellation cancellation;
    private final @Nullable MemoryBudget budget;
    private MemoryBudget.@Nullable Reservation memory;
    private long unbudgeted;

    public QueryEvaluationContext(QueryContext context) {
        this.cancellation = context.cancellation();
        this.budget = context.memory();
    }

    /** For planning, which has no budget, and so has a fixed limit. */
    public QueryEvaluationContext(Cancellation cancellation) {
        this.cancellation = cancellation;
        this.budget = null;
    }

    public Cancellation cancellation() {
        return cancellation;
    }

    @Override
    public void poll() {
        cancellation.check();
    }

    @Override
    public void hold(long bytes) {
        cancellation.check();
        if (budget != null) {
            if (memory == null) {
                memory = budget.reservation("the large values of a row");
            }
            memory.grow(bytes);
        } else {
            unbudgeted += bytes;
            ValueLimits.checkScratch(unbudgeted);
        }
    }

    public void release() {
        if (memory != null) {
            memory.release();
        }
    }
}
