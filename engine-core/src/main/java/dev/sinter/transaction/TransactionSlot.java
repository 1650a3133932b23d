package dev.sinter.transaction;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.context.DeepStack;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Holds a session's {@link OpenTransaction}. A connection has one for all threads. A session that threads share has one
 * for each, so that none sees or loses another's work. Thread-safe.
 */
public final class TransactionSlot {
    /** By their threads, or under this slot itself. */
    private final Map<Object, OpenTransaction> open = new ConcurrentHashMap<>();

    /** The query that each thread is analyzing outside a transaction. */
    private final Map<Thread, Cancellation> queries = new ConcurrentHashMap<>();

    private volatile boolean byThread;
    private volatile boolean closed;

    /** From now on, a transaction is that of the thread which began it. */
    public void bindToThreads() {
        byThread = true;
    }

    private Object owner() {
        return byThread ? DeepStack.caller() : this;
    }

    public @Nullable OpenTransaction current() {
        return open.isEmpty() ? null : open.get(owner());
    }

    /** The transaction that a statement such as COMMIT needs. */
    public OpenTransaction require(String statement) {
        OpenTransaction current = current();
        if (current == null) {
            throw new SinterException(
                    "25000",
                    statement + " needs a transaction, and " + (byThread ? "this thread has" : "there is") + " none");
        }
        return current;
    }

    /** Refuses a change in a transaction that is read-only. */
    public void checkMayWrite() {
        OpenTransaction current = current();
        if (current != null) {
            current.checkMayWrite();
        }
    }

    /** Makes a statement that is about to start a part of the present transaction, or of none. */
    public void enlist(Cancellation statement) {
        if (!(statement.view() instanceof ReadView) && Transaction.of(statement) == null) {
            OpenTransaction current = current();
            statement.setView(current);
            if (current != null) {
                current.beginStatement();
            }
        }
    }

    /**
     * From now until {@link #endQuery}, a query that is enlisted finds names and rows as of one moment. It would otherwise
     * pair the views from before a commit with the rows from after it.
     */
    public void beginQuery(Cancellation query) {
        Thread caller = DeepStack.caller();
        if (!queries.containsKey(caller) && ReadView.enter(query) != null) {
            queries.put(caller, query);
        }
    }

    /** For a query that has its snapshots, or has failed. It does nothing a second time. */
    public void endQuery(Cancellation query) {
        if (queries.remove(DeepStack.caller(), query) && query.view() instanceof ReadView view) {
            view.leave(query);
        }
    }

    /** The moment at which this thread looks up names outside a transaction. */
    long moment() {
        Cancellation query = queries.isEmpty() ? null : queries.get(DeepStack.caller());
        return query == null ? Long.MAX_VALUE : ReadView.momentOf(query);
    }

    /** Its snapshot is taken by its first statement. */
    public OpenTransaction begin(Isolation isolation, boolean readOnly) {
        for (Object owner : open.keySet()) {
            if (owner instanceof Thread thread && !thread.isAlive()) {
                rollBack(owner);
            }
        }
        OpenTransaction begun = new OpenTransaction(isolation, readOnly);
        if (open.putIfAbsent(owner(), begun) != null) {
            throw new SinterException("25001", "A transaction is open already. SAVEPOINT marks a part of it");
        }
        if (closed) {
            close();
        }
        return begun;
    }

    /** Commits the transaction, if there is one. It has ended even if that fails. */
    public void commit(Cancellation cancellation) {
        OpenTransaction ending = open.remove(owner());
        if (ending != null) {
            ending.commit(cancellation);
        }
    }

    /** Rolls the transaction back, if there is one. */
    public void rollBack() {
        rollBack(owner());
    }

    private void rollBack(Object owner) {
        OpenTransaction ending = open.remove(owner);
        if (ending != null) {
            ending.rollBack();
        }
    }

    /** Rolls back the transactions of all threads. */
    public void close() {
        closed = true;
        for (Object owner : open.keySet()) {
            rollBack(owner);
        }
    }
}
