package dev.sinter.aggregate;

import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.Value;

/** The state of an {@link ImperativeAggregate} over a window frame that rows leave in the order in which they came. */
public interface SlidingState {
    /** Takes one row's arguments. */
    void add(Value[] arguments);

    /** Lets go of the oldest row, whose arguments these are. */
    void remove(Value[] arguments);

    /** Appends the result over the rows that it has. */
    void writeResult(ColumnVector column);

    /** The heap that this state holds. */
    long retainedBytes();
}
