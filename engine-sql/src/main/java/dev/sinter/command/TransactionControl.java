package dev.sinter.command;

import dev.sinter.context.Cancellation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.transaction.Isolation;
import dev.sinter.transaction.OpenTransaction;
import dev.sinter.transaction.TransactionSlot;

/** The statements that begin and end a session's transaction, or a part of it. */
public interface TransactionControl extends Command {
    void apply(TransactionSlot session, Cancellation cancellation);

    @Override
    default LogicalPlan run(Environment session, Cancellation cancellation) {
        apply(session.catalog().transactions(), cancellation);
        return Results.none();
    }

    /** BEGIN or START TRANSACTION. */
    record Begin(Isolation isolation, boolean readOnly) implements TransactionControl {
        @Override
        public void apply(TransactionSlot session, Cancellation cancellation) {
            session.begin(isolation, readOnly);
        }
    }

    /** COMMIT. */
    record Commit() implements TransactionControl {
        @Override
        public void apply(TransactionSlot session, Cancellation cancellation) {
            session.require("COMMIT");
            session.commit(cancellation);
        }
    }

    /** ROLLBACK. It needs no transaction, since programs send it after a COMMIT that has failed. */
    record Rollback() implements TransactionControl {
        @Override
        public void apply(TransactionSlot session, Cancellation cancellation) {
            session.rollBack();
        }
    }

    /** SAVEPOINT. */
    record SetSavepoint(String name) implements TransactionControl {
        @Override
        public void apply(TransactionSlot session, Cancellation cancellation) {
            session.require("SAVEPOINT").savepoint(name);
        }
    }

    /** ROLLBACK TO SAVEPOINT. */
    record RollbackToSavepoint(String name) implements TransactionControl {
        @Override
        public void apply(TransactionSlot session, Cancellation cancellation) {
            OpenTransaction open = session.require("ROLLBACK TO SAVEPOINT");
            open.rollBackTo(open.find(name));
        }
    }

    /** RELEASE SAVEPOINT. */
    record ReleaseSavepoint(String name) implements TransactionControl {
        @Override
        public void apply(TransactionSlot session, Cancellation cancellation) {
            OpenTransaction open = session.require("RELEASE SAVEPOINT");
            open.release(open.find(name));
        }
    }
}
