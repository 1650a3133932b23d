package dev.sinter.runtime.window;

import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.NestedVector;
import java.util.List;

/** Computes LAG and LEAD, without their defaults. */
final class ShiftWriter implements TermWriter {
    private final PartitionBlock block;
    private final BlockCursor cursor;
    private final ColumnVector source;
    private final ColumnVector result;
    private final long offset;

    ShiftWriter(WindowTerm.Shift term, PartitionBlock block, int sourcePosition) {
        this.block = block;
        this.cursor = block.newCursor();
        this.source = cursor.batch.columns[sourcePosition];
        this.result = ColumnVector.of(term.column().type(), 0);
        this.offset = term.offset();
    }

    @Override
    public List<ColumnVector> vectors() {
        return List.of(result);
    }

    /** Copies one range as if the block were one partition, and then marks what came from another. */
    @Override
    public void writeSlice() {
        int count = block.count;
        long first = block.from + offset;
        while (result.size < count && first + result.size < 0) {
            result.appendNull();
        }
        long inBlock = Math.min(count, block.size() - first) - result.size;
        if (inBlock > 0) {
            cursor.copy(source, (int) (first + result.size), (int) inBlock, result);
        }
        while (result.size < count) {
            result.appendNull();
        }
        Runs partitions = block.partitions();
        int[] starts = partitions.starts;
        int[] ends = partitions.ends;
        boolean[] nulls = result.writableNulls();
        for (int i = 0; i < count; i++) {
            nulls[i] |= ((first + i - starts[i]) | (ends[i] - 1 - first - i)) < 0;
        }
        if (result instanceof BytesVector || result instanceof NestedVector) {
            emptyNulls(nulls);
        }
    }

    private void emptyNulls(boolean[] nulls) {
        for (int i = 0; i < result.size; i++) {
            if (nulls[i]) {
                result.setNull(i);
            }
        }
    }
}
