package dev.sinter.vectorized;

import dev.sinter.vector.BatchIterator;

/** An operator's work on whole batches of one input. */
public abstract class Step implements BatchIterator {
    protected final BatchIterator input;

    protected Step(BatchIterator input) {
        this.input = input;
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
