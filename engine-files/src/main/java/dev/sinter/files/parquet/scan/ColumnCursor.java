package dev.sinter.files.parquet.scan;

import dev.sinter.files.parquet.metadata.RowGroupMetadata;
import dev.sinter.vector.ColumnVector;

/** One worker's reader of one column, which is asked for windows in rising order and decodes no others. */
interface ColumnCursor {
    /** Starts on a row group. Nothing is read yet. */
    void open(RowGroupMetadata group);

    /** How many rows, from this one on, the next windows may take. It is asked again before any goes further. */
    int available(long row);

    /** The values of the wanted rows, which are valid until the next call. */
    ColumnVector read(RowWindow window);

    /** Drops the wanted rows that fail a test. */
    default void filter(ColumnFilter test, RowWindow window) {
        test.keepPassing(read(window), false, window);
    }

    /** Whether it is plain without decoding them that all the {@link #available} rows fail a test. */
    default boolean rulesOut(ColumnFilter test) {
        return false;
    }
}
