package dev.sinter.vectorized;

import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** An operator's work on whole batches of one input. */
public abstract class Step implements BatchIterator {
    protected final BatchIterator input;

    protected Step(BatchIterator input) {
        this.input = input;
    }

    /** All steps get their batches here, so the JIT sees many inputs at one call, and compiles each {@link Apart apart}. */
    protected final @Nullable ColumnarBatch pull() {
        return input.next();
    }

    @Override
    public void open(int morsel) {
        input.open(morsel);
    }

    @Override
    public void close() {
        input.close();
    }
}
