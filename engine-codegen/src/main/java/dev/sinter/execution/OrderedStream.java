package dev.sinter.execution;

import dev.sinter.SinterException;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.physical.PhysicalPlan;
import dev.sinter.runtime.Morsels;
import dev.sinter.runtime.meter.OperatorMeter;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.ValueLimits;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a prepared operator in the order of its morsels, computed in parallel but only on demand. When the reader
 * runs dry, all workers advance for one round, until they have buffered a quota of rows that starts small and grows.
 * Between rounds nothing runs, so a slow reader holds the query back and a LIMIT stops it early.
 */
final class OrderedStream implements ResultCursor {
    private static final long MAX_QUOTA_BYTES = 8 << 20;
    private static final int BATCH_OVERHEAD_BYTES = 256;
    private static final long MIN_ROUND_NANOS = 200_000_000;

    private final PhysicalPlan plan;
    private final Morsels morsels;
    private final Execution execution;
    private final OperatorMeter meter;
    private final List<Lane> lanes = new ArrayList<>();
    private final MemoryBudget.Reservation memory;

    /** The morsels from {@link #head} on that have been started. */
    private final Deque<Output> outputs = new ArrayDeque<>();

    private int head;
    private long maxQuota;
    private long quota = 1;
    private long producedBytes;
    private long heldBytes;
    private boolean failed;

    /** A round that has any rows ends once it has taken as long as all before it, since its quota may never fill. */
    private long roundsNanos;

    private long roundStart;

    OrderedStream(PhysicalPlan plan, Morsels morsels, Execution execution) {
        this.plan = plan;
        this.morsels = morsels;
        this.execution = execution;
        this.meter = execution.meter(plan);
        meter.expectMorsels(morsels.count());
        this.memory = execution.query().memory().reservation("the rows read ahead");
        while (lanes.size() < Math.min(execution.lanes(), morsels.count())) {
            lanes.add(new Lane());
        }
    }

    @Override
    public @Nullable ColumnarBatch next() {
        execution.query().cancellation().check();
        if (lanes.size() == 1) {
            return lanes.get(0).nextAlone();
        }
        while (head < morsels.count()) {
            Output output = outputs.peekFirst();
            if (output != null && !output.batches.isEmpty()) {
                ColumnarBatch batch = output.batches.removeFirst();
                heldBytes -= bytesOf(batch);
                return batch;
            }
            if (output != null && output.lent != null) {
                ColumnarBatch batch = output.lent;
                output.lent = null;
                return batch;
            }
            if (output != null && output.failure != null) {
                throw output.failure;
            }
            if (output != null && output.ended) {
                outputs.removeFirst();
                head++;
            } else {
                producedBytes = 0;
                roundStart = System.nanoTime();
                MemoryBudget budget = execution.query().memory();
                maxQuota = Math.max(1, Math.min(MAX_QUOTA_BYTES, Math.min(budget.limit() / 16, budget.share() / 2)));
                execution
                        .query()
                        .workers()
                        .forEach(lanes.size(), lane -> lanes.get(lane).advance());
                roundsNanos += System.nanoTime() - roundStart;
                memory.resize(heldBytes);
                quota = Math.min(maxQuota, Math.max(quota * 4, 1 << 16));
            }
        }
        return null;
    }

    @Override
    public void close() {
        for (Lane lane : lanes) {
            if (lane.iterator != null) {
                lane.iterator.close();
            }
        }
        lanes.clear();
        outputs.clear();
        head = morsels.count();
        memory.release();
    }

    private synchronized boolean wantsMore(int morsel) {
        return producedBytes < quota
                && (morsel == head || heldBytes < 2 * maxQuota)
                && (producedBytes == 0 || System.nanoTime() - roundStart < Math.max(MIN_ROUND_NANOS, roundsNanos));
    }

    private synchronized @Nullable Output claim() {
        int morsel = head + outputs.size();
        if (failed || morsel >= morsels.endOfPhase(head) || !wantsMore(morsel)) {
            return null;
        }
        outputs.addLast(new Output(morsel));
        return outputs.getLast();
    }

    private synchronized void add(Output output, ColumnarBatch batch) {
        output.batches.addLast(batch);
        producedBytes += bytesOf(batch);
        heldBytes += bytesOf(batch);
    }

    private synchronized void lend(Output output, ColumnarBatch batch) {
        output.lent = batch;
        producedBytes += quota;
    }

    /** The failure waits for the reader to get that far, which a LIMIT may never do. */
    private synchronized void fail(Output output, Throwable thrown) {
        output.failure = SinterException.from(thrown);
        failed = true;
    }

    private static long bytesOf(ColumnarBatch batch) {
        return batch.retainedBytes() + BATCH_OVERHEAD_BYTES;
    }

    private static final class Output {
        final int morsel;
        final Deque<ColumnarBatch> batches = new ArrayDeque<>();
        boolean ended;

        /** After the batches, one too large to copy. It is still its lane's, which waits until it has been read. */
        @Nullable
        ColumnarBatch lent;

        @Nullable
        SinterException failure;

        Output(int morsel) {
            this.morsel = morsel;
        }
    }

    /** One worker's iterator, which may pause in the middle of a morsel and go on in the next round. */
    private final class Lane {
        private @Nullable BatchIterator iterator;
        private @Nullable Output current;
        private boolean opened;

        void advance() {
            boolean awaited = current != null && current.morsel == head;
            while (true) {
                if (current == null) {
                    current = claim();
                } else if (current.lent != null || (!awaited && !wantsMore(current.morsel))) {
                    return;
                }
                Output output = current;
                if (output == null) {
                    return;
                }
                awaited = false;
                try {
                    ColumnarBatch batch = read(output.morsel);
                    if (batch != null && batch.contentBytes() > Math.max(maxQuota, ValueLimits.BATCH_BYTES)) {
                        lend(output, batch);
                    } else if (batch != null) {
                        add(output, batch.copy());
                    } else {
                        output.ended = true;
                        current = null;
                    }
                } catch (RuntimeException | Error thrown) {
                    fail(output, thrown);
                    current = null;
                }
            }
        }

        /** With one worker there is nothing to put in order, and so nothing to copy. */
        @Nullable
        ColumnarBatch nextAlone() {
            for (; head < morsels.count(); head++) {
                ColumnarBatch batch = read(head);
                if (batch != null) {
                    return batch;
                }
            }
            return null;
        }

        private @Nullable ColumnarBatch read(int morsel) {
            if (iterator == null) {
                iterator = execution.batches(plan);
            }
            if (!opened) {
                iterator.open(morsel);
            }
            ColumnarBatch batch = iterator.next();
            opened = batch != null;
            if (!opened) {
                meter.morselDone();
            }
            return batch;
        }
    }
}
