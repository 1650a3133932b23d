package dev.sinter.runtime.window;

import dev.sinter.context.Cancellation;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.query.QueryContext;
import dev.sinter.vector.ColumnVector;
import java.util.ArrayList;
import java.util.List;

/**
 * Computes an accumulator over each row's frame. A row joins the tail of a {@link Fold} once and is stacked at most once, so
 * the cost of a row does not depend on the width of its frame, and states are always merged in the order of their rows.
 */
final class FrameWriter implements TermWriter {
    /** A frame of floating-point numbers this narrow is added up afresh, so that it rounds as a plain aggregate does. */
    private static final int REFOLDED_ROWS = 8;

    private static final int CHECK_MASK = (1 << 12) - 1;

    private final FrameBounds bounds;
    private final PartitionBlock block;
    private final List<ColumnVector> vectors = new ArrayList<>();
    private final Fold fold;
    private final int refoldedRows;
    private final Cancellation cancellation;
    private final StackPages stackPages;
    private int tailStart;
    private int tailEnd;

    FrameWriter(
            WindowTerm.Framed term,
            FrameBounds bounds,
            PartitionBlock block,
            List<Attribute> input,
            QueryContext context) {
        this.bounds = bounds;
        this.block = block;
        this.cancellation = context.cancellation();
        this.stackPages = new StackPages(
                term.rowState() == null ? Expression.typesOf(term.columns()) : LongFold.STATE_TYPES, context);
        boolean rounds = false;
        for (Attribute slot : term.columns()) {
            vectors.add(ColumnVector.of(slot.type(), 0));
            rounds |= slot.type().isFloating();
        }
        this.refoldedRows = rounds ? REFOLDED_ROWS : 0;
        this.fold = term.rowState() == null
                ? new InterpretedFold(term.accumulator(), input, block, stackPages, vectors, context)
                : new LongFold(term.accumulator(), input.indexOf(term.rowState()), block, stackPages, vectors.get(0));
    }

    @Override
    public List<ColumnVector> vectors() {
        return vectors;
    }

    @Override
    public void writeSlice() {
        bounds.update();
        for (ColumnVector vector : vectors) {
            vector.ensureCapacity(block.count);
        }
        if (block.from == 0) {
            restartTail(0);
        }
        int[] starts = bounds.starts;
        int[] ends = bounds.ends;
        for (int i = 0; i < block.count; i++) {
            int start = starts[i];
            int end = ends[i];
            if (start > tailStart) {
                if (start >= tailEnd || end - start <= refoldedRows) {
                    restartTail(start);
                } else {
                    stackTail(start);
                }
            }
            for (int row = tailEnd; row < end; row++) {
                fold.add(row);
                checkNowAndThen(row);
            }
            tailEnd = end;
            fold.write(tailStart - start, i);
        }
    }

    private void restartTail(int row) {
        fold.clearTail();
        tailStart = row;
        tailEnd = row;
    }

    private void stackTail(int start) {
        fold.clearStack(tailEnd - start);
        for (int row = tailEnd - 1; row >= start; row--) {
            fold.push(row);
            checkNowAndThen(row);
        }
        restartTail(tailEnd);
    }

    private void checkNowAndThen(int row) {
        if ((row & CHECK_MASK) == CHECK_MASK) {
            cancellation.check();
        }
    }

    @Override
    public void close() {
        stackPages.close();
    }
}
