package dev.sinter.session;

import dev.sinter.SinterException;
import dev.sinter.command.CachedRows;
import dev.sinter.command.DerivedRows;
import dev.sinter.context.Cancellation;
import dev.sinter.context.DeepStack;
import dev.sinter.context.Settings;
import dev.sinter.execution.ResultCursor;
import dev.sinter.optimizer.PinSnapshots;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.TableRelation;
import dev.sinter.query.QueryContext;
import dev.sinter.table.Table;
import dev.sinter.types.Schema;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnarBatch;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs the queries that feed a {@link DerivedRows} as parts of the statement that scans it. Listeners hear only of that statement. */
public final class InnerQueries {
    /** Each level holds some frames of the thread that reads it. */
    private static final int MAX_DEPTH = 32;

    private final SessionState session;

    /** {@code operation} is refused in a session that sends its queries to another engine. */
    public InnerQueries(SessionState session, String operation) {
        if (session.remote() != null) {
            throw SinterException.unsupported(operation + " in a session that runs on Spark");
        }
        this.session = session;
    }

    /** A table of the rows that code makes of some analyzed plans. */
    public Table table(String name, Schema schema, List<LogicalPlan> inputs, DerivedRows.Body body) {
        if (depthOf(inputs) >= MAX_DEPTH) {
            throw new SinterException(
                    "54001",
                    "More than " + MAX_DEPTH + " steps such as " + name
                            + " follow each other; put a checkpoint() between them");
        }
        return new DerivedRows(name, schema, inputs, this::pin, body);
    }

    /** Starts a query with another's memory, workers and cancellation. */
    public BatchIterator open(LogicalPlan plan, QueryContext context) {
        ResultCursor cursor = session.runner().openWithin(plan, context);
        return new BatchIterator() {
            @Override
            public void open(int morsel) {}

            @Override
            public @Nullable ColumnarBatch next() {
                ColumnarBatch batch = cursor.next();
                while (batch != null && batch.size == 0) {
                    batch = cursor.next();
                }
                return batch;
            }

            @Override
            public void close() {
                cursor.close();
            }
        };
    }

    private LogicalPlan pin(LogicalPlan analyzed, Settings reader, Cancellation cancellation) {
        LogicalPlan plan = session.caches().substitute(analyzed);
        CachedRows.refreshAll(plan, reader, cancellation);
        return DeepStack.callIf(plan.isLarge(), () -> new PinSnapshots(reader, cancellation).apply(plan));
    }

    private static int depthOf(List<LogicalPlan> plans) {
        int depth = 0;
        for (LogicalPlan plan : plans) {
            for (LogicalPlan node : CachedRows.nodesOf(plan, new ArrayList<>())) {
                if (node instanceof TableRelation relation
                        && !DerivedRows.inputsOf(relation.table()).isEmpty()) {
                    depth = Math.max(depth, 1 + depthOf(DerivedRows.inputsOf(relation.table())));
                }
            }
        }
        return depth;
    }
}
