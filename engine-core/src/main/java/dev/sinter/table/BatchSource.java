package dev.sinter.table;

import dev.sinter.vector.BatchIterator;

/** Rows in morsels, which workers read side by side. The morsels in rising order give the rows in their order. */
public interface BatchSource {
    int morsels();

    /** A reader for one worker. */
    BatchIterator newIterator();
}
