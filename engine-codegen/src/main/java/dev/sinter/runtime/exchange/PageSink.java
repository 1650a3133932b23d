package dev.sinter.runtime.exchange;

import dev.sinter.vector.ColumnarBatch;

/** Where one worker's pages of an exchange go. */
public interface PageSink {
    /** Takes a page's rows, and says whether it holds on to that very batch. */
    boolean take(ColumnarBatch page);
}
