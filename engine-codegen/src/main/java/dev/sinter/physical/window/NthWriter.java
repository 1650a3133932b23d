package dev.sinter.physical.window;

import dev.sinter.context.MemoryBudget;
import dev.sinter.context.QueryContext;
import dev.sinter.vector.ColumnVector;
import java.util.List;

/** Picks a value by its place in each row's frame: NTH_VALUE, and LAG and LEAD that ignore NULLs. */
final class NthWriter implements TermWriter {
    private final FrameBounds bounds;
    private final PartitionBlock block;
    private final ColumnVector source;
    private final ColumnVector result;
    private final long place;
    private final boolean skipsNulls;
    private final MemoryBudget.Reservation memory;

    /** The block's rows that are not NULL, if only those count. */
    private int[] present = {};

    private int presentCount;

    /** How many of those come before the end of the last frame that is counted from. */
    private int passed;

    NthWriter(WindowTerm.Nth term, FrameBounds bounds, PartitionBlock block, int sourcePosition, QueryContext context) {
        this.bounds = bounds;
        this.block = block;
        this.source = block.rows.columns[sourcePosition];
        this.result = ColumnVector.of(term.column().type(), 0);
        this.place = term.place();
        this.skipsNulls = term.skipsNulls();
        this.memory = context.memory().reservation("a window's frame");
    }

    @Override
    public List<ColumnVector> vectors() {
        return List.of(result);
    }

    @Override
    public void writeSlice() {
        bounds.update();
        if (skipsNulls && block.from == 0) {
            findPresent();
        }
        int[] edges = place > 0 ? bounds.starts : bounds.ends;
        long distance = place > 0 ? place - 1 : place;
        for (int i = 0; i < block.count; i++) {
            long row = skipsNulls ? presentRow(edges[i], distance) : edges[i] + distance;
            if (row >= bounds.starts[i] && row < bounds.ends[i]) {
                result.appendRange(source, (int) row, 1);
            } else {
                result.appendNull();
            }
        }
    }

    private void findPresent() {
        if (present.length < source.size) {
            int length = ColumnVector.grown(present.length, source.size);
            memory.resize((long) Integer.BYTES * length);
            present = new int[length];
        }
        presentCount = 0;
        passed = 0;
        for (int row = 0; row < source.size; row++) {
            if (!source.isNull(row)) {
                present[presentCount++] = row;
            }
        }
    }

    /** The row so many values after the first value at or past an edge, or -1. */
    private int presentRow(int edge, long distance) {
        while (passed < presentCount && present[passed] < edge) {
            passed++;
        }
        long index = passed + distance;
        return index >= 0 && index < presentCount ? present[(int) index] : -1;
    }

    @Override
    public void close() {
        memory.release();
    }
}
