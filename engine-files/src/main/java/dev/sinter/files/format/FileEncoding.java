package dev.sinter.files.format;

import dev.sinter.query.QueryContext;
import dev.sinter.vector.ColumnarBatch;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** How one write's rows become files, each of which is a head, any number of blocks and a tail. Thread-safe. */
public interface FileEncoding {
    /** The sizes for lines of text, which gain little from long blocks. */
    Sizes LINES = new Sizes(1 << 10, 16 << 10, 4 << 20);

    /**
     * How many rows a block should have, and what making one takes.
     *
     * @param leastRows a block of fewer rows is wasteful, so such rows are joined with their neighbours if there are any
     * @param fullRows the rows of a block at its best
     * @param workerBytes the free memory that each worker should have
     */
    record Sizes(int leastRows, int fullRows, long workerBytes) {}

    default Sizes sizes() {
        return LINES;
    }

    RowWriter newWriter(BlockOutput out, QueryContext context);

    /** The bytes before the first block. */
    default byte[] head() {
        return new byte[0];
    }

    /** Writes the bytes after the last block, given the {@link BlockOutput.Entry entries} of the file's blocks. */
    default void writeTail(List<byte[]> entries, long rows, OutputStream out) throws IOException {}

    /** Sees each batch before it is encoded. False if it must not be encoded until all rows before it have been seen. */
    default boolean survey(ColumnarBatch batch) {
        return true;
    }

    /** Called when all rows have been encoded. It may still refuse them. */
    default void finish() {}
}
