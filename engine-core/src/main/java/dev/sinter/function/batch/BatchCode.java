package dev.sinter.function.batch;

import dev.sinter.context.Cancellation;
import dev.sinter.function.Arguments;
import dev.sinter.types.DataType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What computes a {@link BatchFunction}. Several threads may each have runs under way. Two that compute the same are equal. */
public interface BatchCode {
    /** The arguments of a run, which it pulls on the thread that asks for results. */
    interface Input {
        /** The next rows, which are never none and are valid until the next call; or null from their end on. */
        @Nullable
        ColumnarBatch next();
    }

    /** One pass over some rows. It may be closed before its end. */
    interface Run extends AutoCloseable {
        /** The next results, valid until the next call, or null at their end. A fault of the code has SQLSTATE 38000. */
        @Nullable
        ColumnVector next();

        @Override
        void close();
    }

    /** Checks a call as it is analyzed, and gives the function that it is to call, whose result may suit its arguments. */
    default BatchFunction bind(BatchFunction function, Arguments call) {
        return function;
    }

    /** Whether a run fails on a NULL that the type of its result denies, so that a query's schema may deny it too. */
    default boolean checksNulls() {
        return false;
    }

    /** The most rows that it is to be given at once. */
    int batchRows();

    /** The rows of a scalar function's first batch. A slow one starts small, since a LIMIT may want no more. */
    default int firstBatchRows() {
        return batchRows();
    }

    /** {@code columns} are the types of the input's batches. */
    Run start(BatchFunction function, List<DataType> columns, Input input, Cancellation cancellation);
}
