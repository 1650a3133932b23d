package dev.sinter.execution;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.context.QueryContext;
import dev.sinter.context.Settings;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.vector.BatchSink;
import java.util.function.Supplier;

/** Plans and runs optimized queries. Thread-safe. */
public final class Engine implements AutoCloseable {
    public QueryContext newContext(Settings settings, Cancellation cancellation) {
        return QueryContext.serial(settings);
    }

    public ResultCursor open(LogicalPlan optimized, QueryContext context) {
        throw SinterException.unsupported("execution");
    }

    public void run(LogicalPlan optimized, QueryContext context, Supplier<BatchSink> sinks) {
        throw SinterException.unsupported("execution");
    }

    public String explain(LogicalPlan optimized, QueryContext context) {
        throw SinterException.unsupported("execution");
    }

    public String explainCodegen(LogicalPlan optimized, QueryContext context) {
        throw SinterException.unsupported("execution");
    }

    @Override
    public void close() {}
}
