package dev.sinter.execution;

import dev.sinter.SinterException;
import dev.sinter.context.Workers;
import dev.sinter.physical.PhysicalPlan;
import dev.sinter.runtime.Morsels;
import dev.sinter.runtime.meter.OperatorMeter;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.BatchSink;
import dev.sinter.vector.ColumnarBatch;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs all morsels of a prepared operator on all workers, each of which pulls the next one when it is free. */
final class Scheduler {
    private final PhysicalPlan plan;
    private final Execution execution;
    private final OperatorMeter meter;
    private final Supplier<? extends BatchSink> sinks;
    private final AtomicInteger next = new AtomicInteger();
    private volatile @Nullable SinterException failure;
    private int failedMorsel = Integer.MAX_VALUE;

    Scheduler(PhysicalPlan plan, Execution execution, Supplier<? extends BatchSink> sinks) {
        this.plan = plan;
        this.execution = execution;
        this.sinks = sinks;
        this.meter = execution.meter(plan);
    }

    /** Returns the number of rows. */
    long run(Morsels morsels) {
        meter.expectMorsels(morsels.count());
        Workers workers = execution.query().workers();
        List<Lane> lanes = new ArrayList<>();
        while (lanes.size() < Math.min(execution.lanes(), morsels.count())) {
            lanes.add(new Lane());
        }
        try {
            for (int first = 0; first < morsels.count(); first = morsels.endOfPhase(first)) {
                int end = morsels.endOfPhase(first);
                boolean last = end == morsels.count();
                next.set(first);
                workers.forEach(lanes.size(), lane -> {
                    lanes.get(lane).pull(end);
                    if (last && failure == null) {
                        lanes.get(lane).finish(morsels.drains());
                    }
                });
                SinterException failed = failure;
                if (failed != null) {
                    throw failed;
                }
            }
        } finally {
            for (Lane lane : lanes) {
                lane.close();
            }
        }
        long rows = 0;
        for (Lane lane : lanes) {
            rows += lane.rows;
        }
        return rows;
    }

    /** Of several failures, users see the one that a single thread would have met first. */
    private synchronized void fail(int morsel, Throwable thrown) {
        if (morsel <= failedMorsel) {
            failedMorsel = morsel;
            failure = SinterException.from(thrown);
        }
    }

    /** One worker's iterator and sink, which are made only if it gets a morsel. */
    private final class Lane {
        private @Nullable BatchIterator iterator;
        private @Nullable BatchSink sink;
        private long rows;

        void pull(int end) {
            while (failure == null) {
                int morsel = next.getAndIncrement();
                if (morsel >= end) {
                    return;
                }
                try {
                    read(morsel);
                    meter.morselDone();
                } catch (RuntimeException | Error thrown) {
                    fail(morsel, thrown);
                }
            }
        }

        void finish(boolean drains) {
            if (sink != null) {
                if (drains) {
                    read(Morsels.DRAIN);
                }
                sink.finish();
            }
        }

        private void read(int morsel) {
            if (iterator == null || sink == null) {
                iterator = execution.batches(plan);
                sink = sinks.get();
            }
            iterator.open(morsel);
            for (ColumnarBatch batch = iterator.next(); batch != null; batch = iterator.next()) {
                execution.query().cancellation().check();
                rows += batch.size;
                sink.accept(morsel, batch);
            }
        }

        void close() {
            if (iterator != null) {
                iterator.close();
            }
        }
    }
}
