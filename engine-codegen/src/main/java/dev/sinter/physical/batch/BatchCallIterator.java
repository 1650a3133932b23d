package dev.sinter.physical.batch;

import dev.sinter.SinterException;
import dev.sinter.expression.Expression;
import dev.sinter.function.batch.BatchCode;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.physical.PhysicalPlan;
import dev.sinter.physical.batch.BatchCallExec.BatchCall;
import dev.sinter.query.QueryContext;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Value;
import dev.sinter.vector.ValueLimits;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One worker's part of a {@link BatchCallExec}, with a run of each function for each morsel. A run may take several batches
 * before it gives a value, so rows wait here until all their values have come.
 */
final class BatchCallIterator implements BatchIterator {
    private static final long VALUE_BYTES = 4L * ValueLimits.BATCH_BYTES;

    private final int mostRows;
    private final LargeBatches input;
    private final QueryContext context;
    private final MemoryBudget.Reservation memory;
    private final List<Feed> feeds = new ArrayList<>();
    private final Deque<ColumnarBatch> waiting = new ArrayDeque<>();
    private int nextRows = Integer.MAX_VALUE;
    private long waitingBytes;
    private boolean reading;

    BatchCallIterator(List<BatchCall> calls, PhysicalPlan child, BatchIterator batches, QueryContext context) {
        int rows = Integer.MAX_VALUE;
        for (BatchCall call : calls) {
            rows = Math.min(rows, call.function().code().batchRows());
            nextRows = Math.min(nextRows, call.function().code().firstBatchRows());
            feeds.add(new Feed(call, child));
        }
        this.mostRows = rows;
        this.input = new LargeBatches(batches, context.cancellation());
        this.context = context;
        this.memory = context.memory()
                .reservation("the rows of a call of " + calls.get(0).function().name());
        context.memory().onClose(this::stopRuns);
    }

    @Override
    public void open(int morsel) {
        forget();
        input.open(morsel);
    }

    private void forget() {
        stopRuns();
        feeds.forEach(feed -> feed.unsent.clear());
        waiting.clear();
        waitingBytes = 0;
    }

    @Override
    public @Nullable ColumnarBatch next() {
        if (waiting.isEmpty() && !read()) {
            feeds.forEach(Feed::finish);
            memory.release();
            return null;
        }
        ColumnarBatch rows = waiting.getFirst();
        int width = rows.columns.length;
        ColumnVector[] columns = Arrays.copyOf(rows.columns, width + feeds.size());
        long valueBytes = 0;
        for (int i = 0; i < feeds.size(); i++) {
            columns[width + i] = feeds.get(i).valuesFor(rows, valueBytes);
            valueBytes += columns[width + i].retainedBytes();
        }
        // Batches grow, as long as their values stay small.
        nextRows = (int) Math.min(Math.min(mostRows, 4L * nextRows), 1 + rows.size * VALUE_BYTES / (1 + valueBytes));
        waitingBytes -= waiting.removeFirst().retainedBytes();
        return new ColumnarBatch(columns, rows.size);
    }

    private boolean read() {
        reading = true;
        ColumnarBatch rows = input.next(nextRows);
        reading = false;
        if (rows == null) {
            return false;
        }
        waiting.addLast(rows);
        waitingBytes += rows.retainedBytes();
        memory.resize(Math.max(waitingBytes, memory.held()));
        for (Feed feed : feeds) {
            if (feed.selected(rows).length > 0) {
                feed.unsent.addLast(rows);
            }
        }
        return true;
    }

    private void stopRuns() {
        feeds.forEach(Feed::stop);
    }

    @Override
    public void close() {
        forget();
        input.close();
        memory.release();
    }

    /** One call: the batches that its run has yet to take, and the values that no row has taken yet. */
    private final class Feed {
        final Deque<ColumnarBatch> unsent = new ArrayDeque<>();
        private final BatchCall call;
        private final int[] arguments;
        private final int guard;
        private BatchCode.@Nullable Run run;
        private @Nullable ColumnVector given;
        private int taken;

        Feed(BatchCall call, PhysicalPlan child) {
            this.call = call;
            this.arguments = child.positionsOf(call.arguments());
            this.guard = call.guard() == null ? -1 : child.output().indexOf(call.guard());
        }

        int[] selected(ColumnarBatch rows) {
            Value cell = new Value();
            return IntStream.range(0, rows.size)
                    .filter(row ->
                            guard < 0 || rows.columns[guard].read(row, cell).isTrue())
                    .toArray();
        }

        private @Nullable ColumnarBatch nextArguments() {
            while (unsent.isEmpty()) {
                if (!read()) {
                    return null;
                }
            }
            ColumnarBatch rows = unsent.removeFirst();
            ColumnVector[] columns = new ColumnVector[arguments.length];
            Arrays.setAll(columns, i -> rows.columns[arguments[i]]);
            ColumnarBatch all = new ColumnarBatch(columns, rows.size);
            if (guard < 0) {
                return all;
            }
            int[] selected = selected(rows);
            ColumnarBatch some = all.emptyLike(selected.length);
            some.appendRows(all, selected, 0, selected.length);
            return some;
        }

        ColumnVector valuesFor(ColumnarBatch rows, long otherBytes) {
            ColumnVector values = ColumnVector.of(call.result().type(), rows.size);
            int[] selected = selected(rows);
            try {
                for (int i = 0; i < selected.length; ) {
                    ColumnVector source = someValues();
                    int count = 1;
                    int most = Math.min(selected.length - i, source.size - taken);
                    while (count < most && selected[i + count] == selected[i] + count) {
                        count++;
                    }
                    pad(values, selected[i]);
                    values.appendRange(source, taken, count);
                    if (taken == 0 || i + count == selected.length) {
                        memory.resize(waitingBytes + otherBytes + values.retainedBytes() + source.retainedBytes());
                    }
                    taken += count;
                    i += count;
                }
            } catch (SinterException failure) {
                forgive(failure);
                unsent.clear();
                waiting.stream()
                        .skip(1)
                        .filter(later -> selected(later).length > 0)
                        .forEach(unsent::addLast);
            }
            pad(values, rows.size);
            return values;
        }

        private ColumnVector someValues() {
            if (run == null) {
                run = call.function()
                        .code()
                        .start(
                                call.function(),
                                Expression.typesOf(call.arguments()),
                                this::nextArguments,
                                context.cancellation());
            }
            ColumnVector values = given;
            while (values == null || taken == values.size) {
                values = run.next();
                taken = 0;
                if (values == null) {
                    throw call.function().miscounted("fewer");
                }
            }
            given = values;
            return values;
        }

        void finish() {
            try {
                if (run != null && ((given != null && taken < given.size) || run.next() != null)) {
                    throw call.function().miscounted("more");
                }
            } catch (SinterException failure) {
                forgive(failure);
            }
            stop();
        }

        /** Ends the run if its failure is one that a tentative call ignores. One of the input's never is. */
        private void forgive(SinterException failure) {
            if (!call.tentative() || reading || !failure.sqlState().equals("38000")) {
                throw failure;
            }
            stop();
        }

        void stop() {
            BatchCode.Run stopped = run;
            run = null;
            given = null;
            if (stopped != null) {
                stopped.close();
            }
        }
    }

    private static void pad(ColumnVector values, int rows) {
        while (values.size < rows) {
            values.appendNull();
        }
    }
}
