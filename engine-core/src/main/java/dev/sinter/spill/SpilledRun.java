package dev.sinter.spill;

import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnarBatch;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rows on disk in the order in which they were appended. One thread appends; then any number read, any number of times.
 * It buffers nothing, so each append is a write: append batches, not single rows.
 */
public final class SpilledRun implements AutoCloseable {
    /** A merge holds a block of each of its runs, so blocks are small. */
    public static final int BLOCK_BYTES = 1 << 16;

    private final SpillFile file;
    private final List<Block> blocks = new ArrayList<>();
    private long rows;
    private long largestBlock;

    /** A run that owns the file, and closes it. */
    public SpilledRun(SpillFile file) {
        this.file = file;
    }

    public void append(ColumnarBatch batch) {
        append(batch, 0, batch.size);
    }

    /** Appends adjacent rows, as blocks of at most {@link ColumnarBatch#ROWS} rows and about {@link #BLOCK_BYTES}. */
    public void append(ColumnarBatch batch, int from, int count) {
        for (int at = from, step; at < from + count; at += step) {
            step = Math.min(ColumnarBatch.ROWS, from + count - at);
            while (step > 1 && SpillFile.bytesOf(batch, at, step) > BLOCK_BYTES + 64L * batch.columns.length) {
                step = (step + 1) / 2;
            }
            Block block = file.write(batch, at, step);
            blocks.add(block);
            rows += step;
            largestBlock = Math.max(largestBlock, block.bytes());
        }
    }

    public long rows() {
        return rows;
    }

    public long bytes() {
        return file.bytes();
    }

    /** About the bytes that a reader holds. */
    public long largestBlock() {
        return largestBlock;
    }

    /** A reader at the first row. The run is its one morsel, so {@code open} rewinds it. */
    public BatchIterator iterator() {
        ColumnarBatch batch = ColumnarBatch.of(file.types(), 0);
        return new BatchIterator() {
            private int next;

            @Override
            public void open(int morsel) {
                next = 0;
            }

            @Override
            public @Nullable ColumnarBatch next() {
                if (next == blocks.size()) {
                    return null;
                }
                file.read(blocks.get(next++), batch);
                return batch;
            }
        };
    }

    @Override
    public void close() {
        file.close();
    }
}
