package dev.sinter.files.format;

import java.util.function.LongConsumer;

/** The positions of some of a file's rows. */
public interface RowMask {
    /** The first position from one on, or -1. */
    long next(long from);

    /** Those from one position up to another, in ascending order. */
    void forEach(long from, long to, LongConsumer positions);
}
