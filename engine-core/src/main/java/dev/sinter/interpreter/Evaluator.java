package dev.sinter.interpreter;

import dev.sinter.vector.Value;

/** An expression bound to the positions of its input. It reuses its holders, so each worker has its own. */
@FunctionalInterface
public interface Evaluator {
    /** The value for a row, which is valid until the next call and must not be changed. */
    Value evaluate(Value[] row);
}
