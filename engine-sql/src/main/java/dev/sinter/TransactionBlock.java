package dev.sinter;

import dev.sinter.session.SessionState;
import dev.sinter.transaction.Isolation;
import dev.sinter.transaction.OpenTransaction;
import dev.sinter.transaction.TransactionSlot;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs the application's code in a transaction, or after a savepoint of the one that is open. */
final class TransactionBlock {
    private TransactionBlock() {}

    static <T extends @Nullable Object> T run(SessionState session, Supplier<T> work) {
        TransactionSlot slot = session.openCatalog().transactions();
        OpenTransaction outer = slot.current();
        if (outer != null) {
            return within(outer, work);
        }
        OpenTransaction own = slot.begin(Isolation.SNAPSHOT, false);
        try {
            T result = work.get();
            if (!session.isClosed() && !own.equals(slot.current())) {
                throw new SinterException(
                        "2D000", "A COMMIT or ROLLBACK has ended the transaction before its block did");
            }
            session.commit();
            return result;
        } finally {
            slot.rollBack();
        }
    }

    private static <T extends @Nullable Object> T within(OpenTransaction outer, Supplier<T> work) {
        OpenTransaction.Savepoint start = outer.savepoint(null);
        boolean done = false;
        try {
            T result = work.get();
            done = true;
            return result;
        } finally {
            if (outer.has(start)) {
                if (!done) {
                    outer.rollBackTo(start);
                }
                outer.release(start);
            }
        }
    }
}
