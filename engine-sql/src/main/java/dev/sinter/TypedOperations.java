package dev.sinter;

import dev.sinter.plan.LogicalPlan;

/** The steps of a {@link Dataset} that hand its objects to the application's code. */
public abstract sealed class TypedOperations<T> extends UntypedOperations<T> permits Dataset {
    TypedOperations(Session session, LogicalPlan analyzed, Lineage lineage, Encoder<T> encoder) {
        super(session, analyzed, lineage, encoder);
    }
}
