package dev.sinter.aggregate;

import dev.sinter.context.Cancellation;
import dev.sinter.expression.Expression;
import dev.sinter.types.DataType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate function whose state is an object, because it does not fit a fixed number of slots. Both execution modes,
 * the steps of an aggregation and windows all drive it through {@link State}.
 */
public interface ImperativeAggregate extends AggregateFunction {
    /** The state of one group or frame. One thread at a time uses it, and it copies whatever it keeps. */
    interface State {
        /** Takes one row's arguments. */
        void update(Value[] arguments);

        /** As {@link #update}, and returns by how much {@link #retainedBytes} has grown. */
        default long add(Value[] arguments) {
            long before = retainedBytes();
            update(arguments);
            return retainedBytes() - before;
        }

        /** Goes back to no rows with the memory that it has, and says whether it could. */
        default boolean clear() {
            return false;
        }

        /** Takes what {@link #writePartial} wrote for another state, whose rows count as coming later. */
        void merge(Value[] partial);

        /** Appends one value to each of the columns that {@link ImperativeAggregate#partialTypes} describes. */
        void writePartial(ColumnVector[] columns);

        /** Appends the result over the rows so far. More rows may follow. */
        void writeResult(ColumnVector column);

        /** As {@link #writeResult(ColumnVector)}. A state whose result takes long to compute polls meanwhile. */
        default void writeResult(ColumnVector column, Cancellation cancellation) {
            writeResult(column);
        }

        /** The heap that this state holds. It is asked for after every row, so it must be cheap. */
        long retainedBytes();
    }

    /** The state over no rows, for arguments of these types. */
    State create(List<DataType> arguments);

    /** A state for a wide frame that moves, or null if each row's frame has to be aggregated afresh. */
    default @Nullable SlidingState createSliding(List<DataType> arguments) {
        return null;
    }

    /** The columns in which a state travels from one step of an aggregation to the next. */
    List<DataType> partialTypes(List<DataType> arguments);

    /** Whether a state grows with every row, so that a partial step saves nothing. */
    default boolean keepsEveryRow() {
        return false;
    }

    /** Whether merging may change the partial state that it takes, which then cannot go into several groups. */
    default boolean consumesPartials() {
        return false;
    }

    /** Whether rows whose first argument is NULL are left out. */
    default boolean skipsNulls() {
        return true;
    }

    @Override
    default Expression declare(AggregateBuffer buffer, List<Expression> arguments, DataType result) {
        return buffer.accumulate(
                this, arguments, buffer.present(skipsNulls() ? arguments.subList(0, 1) : List.of()), result);
    }
}
