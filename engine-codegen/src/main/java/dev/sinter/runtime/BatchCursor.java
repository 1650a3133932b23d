package dev.sinter.runtime;

import dev.sinter.context.Cancellation;
import dev.sinter.context.CancellationPoller;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;

/**
 * Where a generated loop is in its input: the rows from {@link #from} up to {@link #to} of {@link #batch}.
 *
 * <p>HotSpot compiles a method after 200 calls, but a loop only after 60,000 turns, which an interpreter takes tens of
 * milliseconds over. So a loop that is new to the JVM gets its first rows a few at a time. So does
 * a loop whose rows are slow, which would otherwise poll too seldom.
 */
public final class BatchCursor {
    /** Enough calls for the quick compiler to start, and then enough for the optimizing one. */
    private static final int TINY_CALLS = 400;

    private static final int TINY_ROWS = 8;
    private static final int SMALL_CALLS = 8000;
    private static final int SMALL_ROWS = 24;

    private static final ColumnarBatch NO_ROWS = new ColumnarBatch(new ColumnVector[0], 0);

    public ColumnarBatch batch = NO_ROWS;
    public int from;
    /** A loop that stops early sets this to the first row that it has not seen. */
    public int to;

    private int[] selection = {};
    private final BatchIterator input;
    private final Cancellation cancellation;
    private final CancellationPoller poller;
    /** How often each loop of the class has run, up to a point. Workers race on it, which only blurs the count. */
    private final int[] calls;

    private final int loop;
    private int size;

    BatchCursor(BatchIterator input, Cancellation cancellation, int[] calls, int loop) {
        this.input = input;
        this.cancellation = cancellation;
        this.poller = new CancellationPoller(cancellation);
        this.calls = calls;
        this.loop = loop;
    }

    public void open(int morsel) {
        input.open(morsel);
        to = 0;
        size = 0;
    }

    /** Moves on to the next rows, and returns false if the input has none. */
    public boolean advance() {
        int stride = poller.poll(Math.max(1, to - from));
        if (to == size && !nextBatch()) {
            return false;
        }
        from = to;
        to = (int) Math.min(size, (long) from + stride);
        int called = calls[loop];
        if (called < SMALL_CALLS) {
            calls[loop] = called + 1;
            to = Math.min(to, from + (called < TINY_CALLS ? TINY_ROWS : SMALL_ROWS));
        }
        return true;
    }

    /** Takes the next batch whole, and returns false if the input has none. */
    public boolean nextBatch() {
        cancellation.check();
        ColumnarBatch next = input.next();
        batch = next == null ? NO_ROWS : next;
        size = batch.size;
        to = 0;
        return next != null;
    }

    /** Room to list any of the rows from {@link #from} to {@link #to}. */
    public int[] selection() {
        if (selection.length < to - from) {
            selection = new int[to - from];
        }
        return selection;
    }
}
