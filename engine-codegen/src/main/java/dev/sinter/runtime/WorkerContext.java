package dev.sinter.runtime;

import dev.sinter.query.QueryContext;
import dev.sinter.runtime.meter.OperatorMeter;
import dev.sinter.table.ScanFilter;
import dev.sinter.vector.BatchIterator;
import dev.sinter.volcano.RowIterator;
import org.jspecify.annotations.Nullable;

/** What a worker may ask of a running query when it makes its iterators. Thread-safe. */
public interface WorkerContext {
    QueryContext query();

    /** The context for an operator that holds memory or spills, so that it shows in its metrics. */
    QueryContext query(Operator operator);

    OperatorMeter meter(Operator operator);

    /** What an operator has prepared. */
    <S> S state(Stateful<S> operator);

    /** A run-time filter on a scan's column, or null if its source found it not worth making. */
    @Nullable
    ScanFilter filter(int id, int ordinal);

    /** One worker's rows of a prepared operator, which are counted if the query is observed. */
    default RowIterator rows(Operator operator) {
        RowIterator rows = operator.rows(this);
        return operator.keepsRows() ? rows : meter(operator).countingRows(rows);
    }

    /** As {@link #rows}, in batches. */
    default BatchIterator batches(Operator operator) {
        BatchIterator batches = timedBatches(operator);
        return operator.keepsRows() ? batches : meter(operator).counting(batches);
    }

    /** As {@link #batches}, for a reader that counts the rows by itself. */
    default BatchIterator timedBatches(Operator operator) {
        return meter(operator).timing(operator.batches(this));
    }
}
