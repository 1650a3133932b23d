package dev.sinter.files.parquet.scan;

import dev.sinter.storage.SelectivityTracker;

/** One worker's form of a filter, with what it has lately passed. */
abstract class RowFilter {
    final SelectivityTracker history = new SelectivityTracker();
    final boolean advisory;

    RowFilter(boolean advisory) {
        this.advisory = advisory;
    }

    /** Drops the wanted rows that fail. */
    abstract void apply(RowRun window);

    /** About how many processor cycles a row takes. */
    abstract double cost();

    final double costPerRejection() {
        return cost() / (1.001 - history.passRate());
    }
}
