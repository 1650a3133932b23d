package dev.sinter.physical.join;

import dev.sinter.context.QueryContext;
import dev.sinter.context.Workers;
import dev.sinter.execution.Execution;
import dev.sinter.expression.Attribute;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.BatchSink;
import dev.sinter.vector.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** A build side that has a table for each of its morsels. A worker holds one at a time, which it makes by itself. */
final class PartitionTables extends BuildSide {
    private final JoinExec join;
    private final int wordPosition;
    private final int streamedDivisor;
    private final int buildMorsels;
    private final QueryContext context;
    private final BatchIterator rows;
    private @Nullable JoinTable held;

    /** A join's morsel over {@code streamedDivisor} is the streamed one, and modulo {@code buildMorsels} the built one. */
    PartitionTables(JoinExec join, Attribute word, int streamedDivisor, int buildMorsels, Execution execution) {
        super(join.spec());
        QueryContext shared = execution.context();
        this.join = join;
        this.wordPosition = join.build().output().indexOf(word);
        this.streamedDivisor = streamedDivisor;
        this.buildMorsels = buildMorsels;
        this.context = new QueryContext(shared.settings(), shared.memory(), shared.cancellation(), Workers.SERIAL);
        this.rows = join.build().batches(execution);
    }

    @Override
    public int start(int morsel) {
        release();
        boolean sorted = join instanceof SortMergeJoinExec;
        JoinTable table = new JoinTable(
                join.build().output(),
                wordPosition,
                sorted,
                context,
                sinks -> copy(morsel % buildMorsels, sinks.get()));
        held = table;
        use(table);
        if (join.spec().hasTail()) {
            table.enableMarks();
            setTail(0, table.pageCount());
        }
        return morsel / streamedDivisor;
    }

    private void copy(int morsel, BatchSink sink) {
        rows.open(morsel);
        for (ColumnarBatch batch = rows.next(); batch != null; batch = rows.next()) {
            context.cancellation().check();
            sink.accept(morsel, batch);
        }
        sink.finish();
    }

    private void release() {
        if (held != null) {
            held.release();
            held = null;
            use(null);
        }
    }

    @Override
    public void close() {
        release();
        rows.close();
    }
}
