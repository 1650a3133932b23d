package dev.sinter;

import dev.sinter.plan.LogicalPlan;
import dev.sinter.result.RowCursor;
import java.util.function.Supplier;

/** How the rows of a {@link Dataset} become Java objects. */
public abstract class Encoder<T> {
    Encoder() {}

    /** The class of the objects, which is never a primitive one. */
    abstract Class<T> type();

    /** The plan to run so that {@link #reader} finds the columns that it needs. */
    LogicalPlan readable(Session session, LogicalPlan analyzed) {
        return analyzed;
    }

    /** Makes an object of the cursor's current row, each time it is asked. */
    abstract Supplier<T> reader(RowCursor cursor);
}
