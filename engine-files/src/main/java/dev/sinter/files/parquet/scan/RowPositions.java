package dev.sinter.files.parquet.scan;

import dev.sinter.files.format.RowMask;
import org.jspecify.annotations.Nullable;

/** What a table makes of the positions of a file's rows. A column beyond the table's own counts the rows. */
public interface RowPositions {
    /** All rows, counted from 0. */
    RowPositions ALL = new RowPositions() {};

    /** The rows to leave out, or null. Each worker asks when it first reads the file. */
    default @Nullable RowMask deleted() {
        return null;
    }

    /** What a column that counts the rows has for the file's first. */
    default long firstAt(int ordinal) {
        return 0;
    }
}
