package dev.sinter;

import dev.sinter.encoding.Encoding;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.result.RowCursor;
import dev.sinter.types.StructType;
import java.util.function.Supplier;

/** How the rows of a {@link Dataset} become Java objects. */
public abstract class Encoder<T> {
    Encoder() {}

    /** The class of the objects, which is never a primitive one. */
    abstract Class<T> type();

    abstract Encoding encoding();

    /** This encoder, with the columns of a plan if it has none of its own. */
    Encoder<T> withColumnsOf(LogicalPlan analyzed, boolean javaTime) {
        return this;
    }

    /** The columns that objects become. */
    public StructType schema() {
        return new StructType(encoding().fields());
    }

    /** The plan to run so that {@link #reader} finds the columns that it needs. */
    LogicalPlan readable(Session session, LogicalPlan analyzed) {
        return analyzed;
    }

    /** Makes an object of the cursor's current row, each time it is asked. */
    abstract Supplier<T> reader(RowCursor cursor);
}
