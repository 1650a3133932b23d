package dev.sinter.runtime.window;

import dev.sinter.vector.ColumnVector;
import java.util.List;

/** One worker's way to compute a {@link WindowTerm}. It sees every slice of every block, in order. */
interface TermWriter {
    /** The term's columns, which are always the same objects. */
    List<ColumnVector> vectors();

    /** Fills the vectors, which are empty, for the block's current slice. */
    void writeSlice();

    default void close() {}
}
