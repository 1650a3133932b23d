package dev.sinter.jdbc;

import dev.sinter.SinterException;
import dev.sinter.session.SessionState;
import dev.sinter.transaction.Isolation;
import dev.sinter.transaction.OpenTransaction;
import dev.sinter.transaction.TransactionSlot;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A connection's transactions by JDBC's rules: with auto-commit off, a statement begins one if none is open. Thread-safe. */
final class ConnectionTransactions {
    private final SessionState session;
    private final TransactionSlot slot;
    private volatile boolean autoCommit = true;
    private volatile Isolation isolation = Isolation.SNAPSHOT;
    private int savepoints;

    ConnectionTransactions(SessionState session) {
        this.session = session;
        slot = session.catalog().transactions();
    }

    void beforeStatement() {
        if (!autoCommit) {
            beginIfNone();
        }
    }

    private synchronized OpenTransaction beginIfNone() {
        OpenTransaction open = slot.current();
        return open != null ? open : slot.begin(isolation, false);
    }

    boolean autoCommit() {
        return autoCommit;
    }

    /** Turning it on commits. A transaction that BEGIN has opened goes on if it is turned off. */
    void setAutoCommit(boolean wanted) throws SQLException {
        if (wanted != autoCommit) {
            if (wanted) {
                commit();
            }
            autoCommit = wanted;
        }
    }

    void commit() throws SQLException {
        checkManual();
        try {
            session.commit();
        } catch (SinterException e) {
            throw JdbcErrors.from(e);
        }
    }

    void rollBack() throws SQLException {
        checkManual();
        slot.rollBack();
    }

    /** Leaves nothing open for a pool's next borrower. */
    void endRequest() {
        slot.rollBack();
    }

    private void checkManual() throws SQLException {
        if (autoCommit && slot.current() == null) {
            throw JdbcErrors.of("25000", "There is no transaction, since auto-commit is on");
        }
    }

    synchronized Savepoint setSavepoint(@Nullable String name) throws SQLException {
        checkManual();
        try {
            return new SinterSavepoint(beginIfNone().savepoint(name), ++savepoints, name);
        } catch (SinterException e) {
            throw JdbcErrors.from(e);
        }
    }

    /** Rolls back to a savepoint, or releases it. */
    void use(@Nullable Savepoint savepoint, BiConsumer<OpenTransaction, OpenTransaction.Savepoint> how)
            throws SQLException {
        checkManual();
        OpenTransaction open = slot.current();
        if (open == null || !(savepoint instanceof SinterSavepoint own)) {
            throw JdbcErrors.of("3B001", "The savepoint is not one of this transaction");
        }
        try {
            how.accept(open, own.state());
        } catch (SinterException e) {
            throw JdbcErrors.from(e);
        }
    }

    int level() {
        return switch (isolation) {
            case READ_COMMITTED -> Connection.TRANSACTION_READ_COMMITTED;
            case SNAPSHOT -> Connection.TRANSACTION_REPEATABLE_READ;
            case SERIALIZABLE -> Connection.TRANSACTION_SERIALIZABLE;
        };
    }

    /** It ends a transaction that has only read, such as that of a pool's test query. */
    synchronized void setLevel(int level) throws SQLException {
        Isolation wanted = switch (level) {
            case Connection.TRANSACTION_READ_UNCOMMITTED, Connection.TRANSACTION_READ_COMMITTED ->
                Isolation.READ_COMMITTED;
            case Connection.TRANSACTION_REPEATABLE_READ -> Isolation.SNAPSHOT;
            case Connection.TRANSACTION_SERIALIZABLE -> Isolation.SERIALIZABLE;
            default -> throw JdbcErrors.of("22023", level + " is not an isolation level");
        };
        OpenTransaction open = slot.current();
        if (wanted != isolation && open != null) {
            if (autoCommit || open.hasWork()) {
                throw JdbcErrors.of(
                        "25001", "The isolation level cannot change in a transaction: commit or roll back first");
            }
            slot.rollBack();
        }
        isolation = wanted;
    }
}
