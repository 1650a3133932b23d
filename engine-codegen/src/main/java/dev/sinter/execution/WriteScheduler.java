package dev.sinter.execution;

import dev.sinter.SinterException;
import dev.sinter.physical.PhysicalPlan;
import dev.sinter.runtime.Morsels;
import dev.sinter.runtime.meter.OperatorMeter;
import dev.sinter.table.OrderedWrite;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.BatchSink;
import dev.sinter.vector.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** Runs all morsels of a prepared operator into a write, which says which worker reads which of them. */
final class WriteScheduler {
    private final PhysicalPlan plan;
    private final Execution execution;
    private final OrderedWrite write;
    private final OperatorMeter meter;
    private final OperatorMeter writing;
    private @Nullable SinterException failure;
    private volatile int failedMorsel = Integer.MAX_VALUE;

    WriteScheduler(PhysicalPlan plan, Execution execution, OrderedWrite write, OperatorMeter writing) {
        this.plan = plan;
        this.execution = execution;
        this.write = write;
        this.writing = writing;
        this.meter = execution.meter(plan);
    }

    /** Returns the number of rows. */
    long run(Morsels morsels) {
        meter.expectMorsels(morsels.count());
        Lane[] lanes = new Lane[write.workers(morsels.count(), execution.lanes())];
        for (int i = 0; i < lanes.length; i++) {
            lanes[i] = new Lane();
        }
        long rows = 0;
        try {
            for (int first = 0; first < morsels.count(); first = morsels.endOfPhase(first)) {
                int end = morsels.endOfPhase(first);
                execution.query().workers().forEach(lanes.length, lane -> lanes[lane].pull(end));
                if (failure != null) {
                    throw failure;
                }
            }
        } finally {
            for (Lane lane : lanes) {
                rows += lane.close();
            }
        }
        return rows;
    }

    /** Morsels before a failed one are still read, so users see the failure that a single thread would have met first. */
    private synchronized void fail(int morsel, Throwable thrown) {
        if (morsel <= failedMorsel) {
            failedMorsel = morsel;
            failure = SinterException.from(thrown);
        }
    }

    /** One worker's share, and its iterator, which is made only if it gets a morsel. */
    private final class Lane {
        private final OrderedWrite.Share share = write.newShare();
        private final BatchSink sink = writing.timingSink(share);
        private @Nullable BatchIterator iterator;
        private long rows;

        void pull(int end) {
            int morsel = end - 1;
            try {
                for (int next = next(end); next >= 0 && next < failedMorsel; next = next(end)) {
                    morsel = next;
                    read(morsel);
                    meter.morselDone();
                }
            } catch (RuntimeException | Error thrown) {
                write.stop();
                fail(morsel, thrown);
            }
        }

        private int next(int end) {
            long start = writing.start();
            int morsel = share.nextMorsel(end);
            writing.stop(start);
            return morsel;
        }

        private void read(int morsel) {
            if (iterator == null) {
                iterator = execution.batches(plan);
            }
            iterator.open(morsel);
            for (ColumnarBatch batch = iterator.next();
                    batch != null && morsel < failedMorsel;
                    batch = iterator.next()) {
                execution.query().cancellation().check();
                rows += batch.size;
                sink.accept(morsel, batch);
            }
        }

        long close() {
            if (iterator != null) {
                iterator.close();
            }
            return rows;
        }
    }
}
