package dev.sinter.session;

import dev.sinter.context.QueryContext;
import dev.sinter.execution.Engine;
import dev.sinter.execution.ResultCursor;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.storage.RowSupply;
import dev.sinter.vector.BatchSink;
import dev.sinter.vector.ColumnarBatch;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A query for a write, which is optimized, and lists its files, only if it is run. */
record QueryRows(Engine engine, Supplier<LogicalPlan> optimized, QueryContext context) implements RowSupply {
    @Override
    public void inOrder(Consumer<ColumnarBatch> consumer) {
        try (ResultCursor cursor = engine.open(optimized.get(), context)) {
            for (ColumnarBatch batch = cursor.next(); batch != null; batch = cursor.next()) {
                if (batch.size > 0) {
                    consumer.accept(batch);
                }
            }
        }
    }

    @Override
    public void inParallel(Supplier<BatchSink> sinks) {
        engine.run(optimized.get(), context, sinks);
    }
}
