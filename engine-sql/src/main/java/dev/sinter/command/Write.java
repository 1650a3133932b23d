package dev.sinter.command;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.TableWrite;
import dev.sinter.transaction.Transaction;
import java.util.List;

/** A command that adds or removes rows. */
public interface Write extends Command {
    /** Makes one attempt at the statement, and gives the number of rows that it added or removed. */
    long write(Environment session, Cancellation cancellation, Transaction transaction);

    /** The writes that the statement would make, for EXPLAIN. Nothing is claimed, changed or run. */
    default List<TableWrite> plans(Environment session, Cancellation cancellation) {
        throw SinterException.unsupported("EXPLAIN of this statement");
    }

    /** Runs the statement as if no other write ran beside it. */
    default long write(Environment session, Cancellation cancellation) {
        return Transaction.run(cancellation, transaction -> write(session, cancellation, transaction));
    }

    @Override
    default LogicalPlan run(Environment session, Cancellation cancellation) {
        write(session, cancellation);
        return Results.none();
    }
}
