package dev.sinter.files.format;

import java.util.function.LongConsumer;

/** The positions of some of a file's rows. */
public interface RowMask {
    long cardinality();

    /** Those from one position up to another, in ascending order. */
    void forEach(long from, long to, LongConsumer positions);
}
