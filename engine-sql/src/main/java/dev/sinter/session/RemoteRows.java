package dev.sinter.session;

import dev.sinter.files.write.DistributedRows;
import dev.sinter.files.write.PartWriter;
import dev.sinter.files.write.WrittenParts;
import dev.sinter.plan.Limit;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.query.QueryContext;
import dev.sinter.storage.RowSupply;
import dev.sinter.vector.BatchSink;
import dev.sinter.vector.ColumnarBatch;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A query for a write, whose part files the session's {@link RemoteEngine} writes where the rows arise. */
record RemoteRows(QueryRows rows, RemoteEngine remote) implements DistributedRows {
    /** The rows as they are, if they are computed here or are cut off by a limit, which gathers them anyway. */
    static RowSupply of(QueryRows rows, @Nullable RemoteEngine remote) {
        if (remote == null) {
            return rows;
        }
        LogicalPlan top = rows.analyzed();
        while (top instanceof Project) {
            top = top.child(0);
        }
        return top instanceof Limit || rows.runner().place(rows.analyzed(), rows.context(), false) == null
                ? rows
                : new RemoteRows(rows, remote);
    }

    @Override
    public List<WrittenParts> writeInPlace(PartWriter writer) {
        return remote.write(Objects.requireNonNull(rows.runner().send(rows.analyzed(), context(), false)), writer);
    }

    @Override
    public QueryContext context() {
        return rows.context();
    }

    @Override
    public void inOrder(Consumer<ColumnarBatch> consumer) {
        rows.inOrder(consumer);
    }

    @Override
    public void inParallel(Supplier<BatchSink> sinks) {
        rows.inParallel(sinks);
    }
}
