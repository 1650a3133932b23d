package dev.sinter.runtime.window;

import dev.sinter.vector.ColumnVector;
import java.util.List;

/** Picks a value by its place in each row's frame: NTH_VALUE, and LAG and LEAD that ignore NULLs. */
final class NthWriter implements TermWriter {
    private final FrameBounds bounds;
    private final PartitionBlock block;
    private final BlockCursor values;
    private final BlockCursor edgeRows;
    private final ColumnVector source;
    private final ColumnVector edgeSource;
    private final ColumnVector result;
    private final long place;
    private final boolean skipsNulls;

    /** The edge of the last frame that was counted from, and how many values that are not NULL come before it. */
    private int edge;

    private int passed;

    /** The row that the search for a value has come to, and how many values that are not NULL come before it. */
    private int sought;

    private int skipped;

    NthWriter(WindowTerm.Nth term, FrameBounds bounds, PartitionBlock block, int sourcePosition) {
        this.bounds = bounds;
        this.block = block;
        this.values = block.newCursor();
        this.edgeRows = block.newCursor();
        this.source = values.batch.columns[sourcePosition];
        this.edgeSource = edgeRows.batch.columns[sourcePosition];
        this.result = ColumnVector.of(term.column().type(), 0);
        this.place = term.place();
        this.skipsNulls = term.skipsNulls();
    }

    @Override
    public List<ColumnVector> vectors() {
        return List.of(result);
    }

    @Override
    public void writeSlice() {
        bounds.update();
        if (block.from == 0) {
            edge = 0;
            passed = 0;
            sought = 0;
            skipped = 0;
        }
        int[] edges = place > 0 ? bounds.starts : bounds.ends;
        long distance = place > 0 ? place - 1 : place;
        for (int i = 0; i < block.count; i++) {
            long row = skipsNulls ? presentRow(edges[i], distance) : edges[i] + distance;
            if (row >= bounds.starts[i] && row < bounds.ends[i]) {
                result.appendRange(source, values.at((int) row), 1);
            } else {
                result.appendNull();
            }
        }
    }

    /** The row so many values after the first value at or past an edge, or -1. Edges never move back. */
    private int presentRow(int nextEdge, long distance) {
        for (; edge < nextEdge; edge++) {
            passed += edgeSource.isNull(edgeRows.at(edge)) ? 0 : 1;
        }
        long index = passed + distance;
        for (int size = block.size(); index >= 0 && sought < size; sought++) {
            if (!source.isNull(values.at(sought))) {
                if (skipped == index) {
                    return sought;
                }
                skipped++;
            }
        }
        return -1;
    }
}
