package dev.sinter.vector;

import dev.sinter.types.Layout;

/**
 * Keeps the state of a fold that is text or nested. The next state is computed into the memory of the last one, and may
 * point into it, so each is copied to the one of two holders that does not hold the last.
 */
public final class FoldState {
    private Value current;
    private Value spare;

    public FoldState(EvaluationContext evaluation) {
        current = new Value(evaluation);
        spare = new Value(evaluation);
    }

    public Value keep(byte[] bytes, int offset, int length) {
        swap().copyBytes(bytes, offset, length);
        return current;
    }

    public Value keep(ColumnVector vector, int row) {
        swap().copyNested(vector, row);
        return current;
    }

    public Value keep(Value value, Layout layout) {
        return swap().copyFrom(value, layout);
    }

    private Value swap() {
        Value free = spare;
        spare = current;
        current = free;
        return free;
    }
}
