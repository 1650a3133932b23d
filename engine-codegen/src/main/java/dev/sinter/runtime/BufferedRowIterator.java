package dev.sinter.runtime;

import dev.sinter.context.Cancellation;
import dev.sinter.context.CancellationPoller;
import dev.sinter.interpreter.QueryEvaluationContext;
import dev.sinter.query.QueryContext;
import dev.sinter.runtime.meter.RowCounter;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.EvaluationContext;
import org.jspecify.annotations.Nullable;

/** The superclass of every generated stage. Each worker has an instance, which buffers its rows as a batch. */
@SuppressWarnings("NullAway.Init")
public abstract class BufferedRowIterator implements BatchIterator {
    private static final int LONG_VALUE = 2048;

    /** Literals, hash tables, inputs: all that differs between two runs of the same source. */
    public Object[] references;

    public BatchWriter output;
    /** The morsel being read. */
    public int morsel;

    private Cancellation cancellation;
    private int[] loopCalls;
    private int loops;
    private boolean more;
    private CancellationPoller poller;
    private QueryEvaluationContext evaluation;

    /** Sets the fields from {@link #references}. */
    public abstract void init();

    /** Starts the operators on {@link #morsel}. */
    public abstract void openInput();

    /** Runs until {@link #shouldStop()}, and returns true; or until the morsel ends, and returns false. */
    public abstract boolean processNext();

    public final void start(Object[] objects, BatchWriter writer, QueryContext context, int[] callsOfClass) {
        loopCalls = callsOfClass;
        references = objects;
        output = writer;
        cancellation = context.cancellation();
        poller = new CancellationPoller(cancellation);
        evaluation = new QueryEvaluationContext(context);
        init();
    }

    /** Whether there are enough rows to hand over, so that a LIMIT or a slow reader above holds the loop back. */
    public final boolean shouldStop() {
        return output.isReady();
    }

    /** The cursor of the class's next loop. */
    public final BatchCursor cursor(BatchIterator input) {
        return new BatchCursor(input, cancellation, loopCalls, loops++ % loopCalls.length);
    }

    /** Checks for cancellation now and then, from a loop whose length the batch does not bound. */
    public final void tick() {
        poller.tick();
    }

    /** Checks for cancellation before a function gets a string of this length, if that may keep it busy. */
    public final void pollIfLong(int length) {
        if (length > LONG_VALUE) {
            cancellation.check();
        }
    }

    /** What the holders of functions' results are made with. */
    public final EvaluationContext evaluation() {
        return evaluation;
    }

    @Override
    public final void open(int next) {
        output.dropSetAside();
        morsel = next;
        more = true;
        openInput();
    }

    @Override
    public final @Nullable ColumnarBatch next() {
        ColumnarBatch waiting = output.takeRest();
        if (waiting != null) {
            return waiting;
        }
        output.clear();
        more = more && processNext();
        return output.take();
    }

    @Override
    public final void close() {
        output.close();
        evaluation.release();
        for (Object reference : references) {
            if (reference instanceof BatchIterator iterator) {
                iterator.close();
            } else if (reference instanceof RowCounter counter) {
                counter.close();
            }
        }
    }
}
