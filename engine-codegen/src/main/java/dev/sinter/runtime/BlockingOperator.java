package dev.sinter.runtime;

import dev.sinter.runtime.meter.OperatorMeter;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/**
 * One worker's part of an operator that takes rows in before it gives any out. Both execution modes drive it alike:
 * after {@link #open}, feed it while it {@link #needsInput()}, then call {@link #next()}; when that gives null, the morsel
 * is done unless it needs input again.
 *
 * <p>A complete operator gives its result for each morsel. A partial one keeps its state from morsel to morsel, and gives
 * it up when it is full and when it is opened on {@link Morsels#DRAIN}.
 */
public abstract class BlockingOperator implements BatchIterator {
    private enum State {
        TAKING,
        FLUSHING,
        GIVING,
        DONE
    }

    private final boolean partial;
    private State state = State.DONE;
    private OperatorMeter meter = OperatorMeter.NONE;
    private boolean timesInput;
    private boolean taking;
    private long takingSince;

    protected BlockingOperator(boolean partial) {
        this.partial = partial;
    }

    /**
     * Has the time for the output reported.
     *
     * @param withInput whether the time of the loop that feeds the operator counts too, which it must if the work on
     *     each row is part of that loop
     */
    public final void reportTo(OperatorMeter newMeter, boolean withInput) {
        meter = newMeter;
        timesInput = withInput;
    }

    protected final OperatorMeter meter() {
        return meter;
    }

    /** Whether a partial operator would rather give its rows up than take more. Asked between batches. */
    protected boolean isFull() {
        return false;
    }

    /** Gets ready to give what has been taken. */
    protected abstract void startOutput();

    /** The next rows; or null, after forgetting all that was taken. */
    protected abstract @Nullable ColumnarBatch nextOutput();

    @Override
    public final void open(int morsel) {
        state = State.TAKING;
        if (morsel == Morsels.DRAIN) {
            state = State.GIVING;
            timeStartOutput();
        }
    }

    /**
     * Whether the input must be opened on the morsel that this has just been opened on. {@link #needsInput()} cannot
     * tell: an operator that the last morsel has filled gives its rows up first, and takes the new ones afterwards.
     */
    public final boolean readsMorsel() {
        return state == State.TAKING;
    }

    public final boolean needsInput() {
        if (state == State.TAKING && isFull()) {
            state = State.FLUSHING;
            stopTaking();
            timeStartOutput();
        }
        if (timesInput && !taking && state == State.TAKING) {
            taking = true;
            takingSince = meter.start();
        }
        return state == State.TAKING;
    }

    /** Says that the morsel has no more input. */
    public final void endInput() {
        state = partial ? State.DONE : State.GIVING;
        stopTaking();
        if (!partial) {
            timeStartOutput();
        }
    }

    private void stopTaking() {
        if (taking) {
            taking = false;
            meter.stop(takingSince);
        }
    }

    private void timeStartOutput() {
        long start = meter.start();
        startOutput();
        meter.stop(start);
    }

    @Override
    public final @Nullable ColumnarBatch next() {
        if (state != State.FLUSHING && state != State.GIVING) {
            return null;
        }
        long start = meter.start();
        ColumnarBatch batch = nextOutput();
        meter.stop(start);
        if (batch == null) {
            state = state == State.FLUSHING ? State.TAKING : State.DONE;
        }
        return batch;
    }
}
