package dev.sinter.aggregate;

import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.types.DataType;
import java.util.List;

/** An aggregate function. Two that compute the same must be equal. */
public interface AggregateFunction {
    String name();

    /**
     * Asks the buffer for the accumulators that this function needs, and returns its result, of the given type, as an
     * expression over their slots.
     */
    Expression declare(AggregateBuffer buffer, List<Expression> arguments, DataType result);

    /** Whether repeating a row leaves the result as it is, so that DISTINCT makes no difference. */
    default boolean ignoresDuplicates() {
        return false;
    }

    /** The result over no rows. */
    default Literal emptyResult(DataType result) {
        return Literal.nullOf(result);
    }

    /** Where the result can hold NULL, as {@code Scalar.nulls} puts it. It is also nullable if it is NULL over no rows. */
    default String nulls() {
        return picksBlindly() ? "$0" : "";
    }

    /** Whether the result shows the order of the rows, so that a sorted or small input is to be read in its order. */
    default boolean followsInputOrder() {
        return false;
    }

    /** Whether the result is a value of the first argument, and is chosen by no more of it than whether it is NULL. */
    default boolean picksBlindly() {
        return false;
    }

    /** Whether the only window that it may have is a whole partition without ORDER BY. */
    default boolean needsWholePartition() {
        return false;
    }

    /** Whether code outside the engine computes it from a batch of rows. */
    default boolean isBatched() {
        return false;
    }

    /** Fails if a call on these arguments cannot be DISTINCT. */
    default void checkDistinct(List<Expression> arguments) {}
}
