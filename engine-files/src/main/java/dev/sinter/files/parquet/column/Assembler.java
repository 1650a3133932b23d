package dev.sinter.files.parquet.column;

import dev.sinter.vector.ColumnVector;

/**
 * Fills the vector of one part of a column. The vector has a slot for each level that starts an element of the nearest
 * list or map around the part, or outside any for each row.
 */
interface Assembler {
    /** Reads the next rows into an empty vector. */
    void read(int rows, ColumnVector out);

    /** A leaf below this part. The levels of any one tell the nesting of all that lies above it. */
    LeafCursor levels();
}
