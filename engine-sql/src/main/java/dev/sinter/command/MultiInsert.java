package dev.sinter.command;

import dev.sinter.context.Cancellation;
import dev.sinter.plan.LogicalPlan;
import java.util.ArrayList;
import java.util.List;

/** {@code FROM ... INSERT ... INSERT ...}. Every query runs before any table changes, so none sees another's rows. */
public record MultiInsert(List<Insert> inserts) implements Command {
    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        List<Insert> staged = new ArrayList<>();
        for (Insert insert : inserts) {
            staged.add(insert.computed(session, cancellation));
        }
        for (Insert insert : staged) {
            insert.run(session, cancellation);
        }
        return Results.none();
    }
}
