package dev.sinter.session;

import dev.sinter.execution.ResultCursor;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.query.QueryContext;
import dev.sinter.storage.RowSupply;
import dev.sinter.vector.BatchSink;
import dev.sinter.vector.ColumnarBatch;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A query for a write, which is optimized, and lists its files, only if it is run. */
record QueryRows(QueryRunner runner, LogicalPlan analyzed, QueryContext context) implements RowSupply {
    @Override
    public void inOrder(Consumer<ColumnarBatch> consumer) {
        try (ResultCursor cursor = runner.open(analyzed, context)) {
            for (ColumnarBatch batch = cursor.next(); batch != null; batch = cursor.next()) {
                if (batch.size > 0) {
                    consumer.accept(batch);
                }
            }
        }
    }

    @Override
    public void inParallel(Supplier<BatchSink> sinks) {
        runner.runInto(analyzed, context, sinks);
    }
}
