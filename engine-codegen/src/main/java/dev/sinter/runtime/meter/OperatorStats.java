package dev.sinter.runtime.meter;

import dev.sinter.query.QueryContext;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.BatchSink;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.volcano.RowIterator;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** The sums of one operator of an observed query. Workers add to them once for a batch at most. */
public final class OperatorStats extends OperatorMeter {
    private final Set<RowCounter> counters = new HashSet<>();
    private long retiredRows;
    public final LongAdder ownNanos = new LongAdder();
    public final LongAdder readingNanos = new LongAdder();
    public final LongAdder steppedRows = new LongAdder();
    private final LongAdder morsels = new LongAdder();
    private final LongAdder morselsDone = new LongAdder();
    private volatile boolean started;
    private @Nullable QueryContext context;

    /** The query's context, with what is reserved and spilled through it put down to this operator. */
    public synchronized QueryContext context(QueryContext query) {
        if (context == null) {
            context = query.forOperator();
        }
        return context;
    }

    public synchronized long peakMemory() {
        return context == null ? 0 : context.memory().peak();
    }

    public synchronized long spilledBytes() {
        return context == null ? 0 : context.memory().spilled();
    }

    /** How much of the pipeline that ends in this operator has run, from 0 to 1. */
    public double fractionDone() {
        if (!started) {
            return 0;
        }
        long done = morselsDone.sum();
        long all = morsels.sum();
        return done >= all ? 1 : (double) done / all;
    }

    @Override
    public synchronized RowCounter newCounter() {
        RowCounter counter = new RowCounter(this);
        counters.add(counter);
        return counter;
    }

    synchronized void retire(RowCounter counter) {
        if (counters.remove(counter)) {
            retiredRows += counter.rows;
        }
    }

    public synchronized long rows() {
        long rows = retiredRows;
        for (RowCounter counter : counters) {
            rows += counter.rows;
        }
        return rows;
    }

    @Override
    public long start() {
        return System.nanoTime();
    }

    @Override
    public void stop(long start) {
        ownNanos.add(System.nanoTime() - start);
    }

    @Override
    public void expectMorsels(int count) {
        morsels.add(count);
        started = true;
    }

    @Override
    public void stepped(long rows) {
        steppedRows.add(rows);
    }

    @Override
    public void morselDone() {
        morselsDone.increment();
    }

    @Override
    public BatchIterator counting(BatchIterator output) {
        return newCounter().counting(output);
    }

    @Override
    public RowIterator countingRows(RowIterator output) {
        return newCounter().countingRows(output);
    }

    @Override
    public BatchIterator timing(BatchIterator output) {
        return new BatchIterator() {
            @Override
            public void open(int morsel) {
                long start = System.nanoTime();
                try {
                    output.open(morsel);
                } finally {
                    readingNanos.add(System.nanoTime() - start);
                }
            }

            @Override
            public @Nullable ColumnarBatch next() {
                long start = System.nanoTime();
                try {
                    return output.next();
                } finally {
                    readingNanos.add(System.nanoTime() - start);
                }
            }

            @Override
            public void close() {
                output.close();
            }
        };
    }

    @Override
    public BatchSink timingSink(BatchSink input) {
        return new BatchSink() {
            @Override
            public void accept(int morsel, ColumnarBatch batch) {
                long start = start();
                input.accept(morsel, batch);
                stop(start);
            }

            @Override
            public void finish() {
                long start = start();
                input.finish();
                stop(start);
            }
        };
    }
}
