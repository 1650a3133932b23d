package dev.sinter.runtime.meter;

import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Value;
import dev.sinter.volcano.RowIterator;
import org.jspecify.annotations.Nullable;

/**
 * One worker's count of an operator's rows. It is a plain field, since even one atomic addition a batch shows in the
 * fastest loops. Another thread may therefore see a count that is a little old, until the worker has stopped.
 */
public final class RowCounter {
    private final OperatorStats stats;
    long rows;

    RowCounter(OperatorStats stats) {
        this.stats = stats;
    }

    public void add(long more) {
        rows += more;
    }

    /** Hands the count over to the operator's stats. */
    public void close() {
        stats.retire(this);
    }

    /** The same batches, counted. Closing them closes this. */
    public BatchIterator counting(BatchIterator output) {
        return new BatchIterator() {
            @Override
            public void open(int morsel) {
                output.open(morsel);
            }

            @Override
            public @Nullable ColumnarBatch next() {
                ColumnarBatch batch = output.next();
                if (batch != null) {
                    rows += batch.size;
                }
                return batch;
            }

            @Override
            public void close() {
                RowCounter.this.close();
                output.close();
            }
        };
    }

    RowIterator countingRows(RowIterator output) {
        return new RowIterator.Unary(output) {
            @Override
            public Value @Nullable [] next() {
                Value[] row = input.next();
                if (row != null) {
                    rows++;
                }
                return row;
            }

            @Override
            public void close() {
                RowCounter.this.close();
                super.close();
            }
        };
    }
}
