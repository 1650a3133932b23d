package dev.sinter.files.lines;

import dev.sinter.files.format.BlockOutput;
import dev.sinter.files.format.RowWriter;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;

/** Cuts rows into slices that fit the cache, has them printed as {@link OpenLines}, and makes blocks of the text. */
public abstract class LineWriter implements RowWriter {
    private static final long SLICE_BYTES = 128 << 10;

    protected final OpenLines lines;
    private final BlockOutput out;
    private final long sliceBytes;
    private int blockRows;

    protected LineWriter(BlockOutput out, MemoryBudget budget) {
        this.out = out;
        this.lines = new OpenLines(budget);
        this.sliceBytes = Math.min(SLICE_BYTES, budget.limit() / 128);
    }

    /** The most bytes that the marks and the typed cells of a line take. */
    protected abstract int lineBytes();

    /** Fills the open lines with the rows from {@code from} on. */
    protected abstract void print(ColumnVector[] columns, int from);

    /** Takes whole lines. */
    protected void emit(byte[] text, int offset, int length) {
        out.write(text, offset, length);
    }

    @Override
    public final void write(ColumnarBatch batch, int first, int length) {
        int bytes = lineBytes();
        for (int from = first; from < first + length; ) {
            long fitting = Math.max(1, sliceBytes / (bytes + lines.spare()));
            int count = (int) Math.min(Math.min(OpenLines.MOST, first + length - from), fitting);
            while (count > 1 && batch.weigh(from, count) > sliceBytes) {
                count /= 2;
            }
            lines.open(count, bytes, batch.columns, from);
            print(batch.columns, from);
            lines.close(this);
            from += count;
            blockRows += count;
            if (out.isFull()) {
                endBlock();
            }
        }
    }

    @Override
    public final void endBlock() {
        if (blockRows > 0) {
            out.endBlock(blockRows, null);
            blockRows = 0;
        }
    }

    @Override
    public final void release() {
        lines.release();
    }
}
