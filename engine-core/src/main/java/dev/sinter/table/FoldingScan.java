package dev.sinter.table;

import dev.sinter.vector.BatchIterator;

/** A worker's scan that can aggregate a morsel on its stored values, and then need not decode them. */
public interface FoldingScan extends BatchIterator {
    /**
     * Asks for that, before the first morsel. The scan decides for each morsel: it gives either the usual batches, or only
     * {@link ScanFolds#batch}.
     */
    void fold(ScanFolds folds);
}
