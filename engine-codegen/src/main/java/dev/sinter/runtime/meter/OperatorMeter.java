package dev.sinter.runtime.meter;

import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.BatchSink;
import dev.sinter.volcano.RowIterator;

/**
 * What the workers report about one operator. This class ignores it all, for a query that nobody observes, and {@link
 * OperatorStats} adds it up. Thread-safe.
 */
public class OperatorMeter {
    public static final OperatorMeter NONE = new OperatorMeter();

    OperatorMeter() {}

    /** A counter of output rows for one worker. */
    public RowCounter newCounter() {
        return new RowCounter(new OperatorStats());
    }

    /** The start of some of the operator's own work, such as building or sorting, for {@link #stop}. */
    public long start() {
        return 0;
    }

    public void stop(long start) {}

    /** Says that a pipeline which ends in this operator has so many more morsels to run. */
    public void expectMorsels(int count) {}

    public void morselDone() {}

    /** Says that a stage has taken so many more rows in while it ran in steps. */
    public void stepped(long rows) {}

    /** The same batches, counted as the operator's output. */
    public BatchIterator counting(BatchIterator output) {
        return output;
    }

    /** The same rows, counted as the operator's output. */
    public RowIterator countingRows(RowIterator output) {
        return output;
    }

    /** The same batches, with the time noted that it takes to get them, that of the operators below included. */
    public BatchIterator timing(BatchIterator output) {
        return output;
    }

    /** The same sink, whose time is the operator's own work. */
    public BatchSink timingSink(BatchSink input) {
        return input;
    }
}
