package dev.sinter.jdbc;

import dev.sinter.session.SessionState;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One session. Every statement commits by itself. */
final class SinterConnection extends AbstractConnection {
    private final SessionState session;
    private final Set<SinterStatement> statements = ConcurrentHashMap.newKeySet();
    private volatile boolean closed;

    SinterConnection(SessionState session) {
        this.session = session;
    }

    SessionState session() {
        return session;
    }

    void forget(SinterStatement statement) {
        statements.remove(statement);
    }

    @Override
    public synchronized Statement createStatement() throws SQLException {
        checkOpen();
        SinterStatement statement = new SinterStatement(this);
        statements.add(statement);
        return statement;
    }

    @Override
    public Statement createStatement(int type, int concurrency) throws SQLException {
        if (type != ResultSet.TYPE_FORWARD_ONLY || concurrency != ResultSet.CONCUR_READ_ONLY) {
            throw JdbcErrors.unsupported("scrollable or updatable results");
        }
        return createStatement();
    }

    @Override
    public void setAutoCommit(boolean autoCommit) throws SQLException {
        checkOpen();
        if (!autoCommit) {
            throw JdbcErrors.unsupported("transactions");
        }
    }

    @Override
    public boolean getAutoCommit() throws SQLException {
        checkOpen();
        return true;
    }

    @Override
    public int getTransactionIsolation() throws SQLException {
        checkOpen();
        return TRANSACTION_NONE;
    }

    @Override
    public boolean isReadOnly() throws SQLException {
        checkOpen();
        return false;
    }

    @Override
    public @Nullable SQLWarning getWarnings() throws SQLException {
        checkOpen();
        return null;
    }

    @Override
    public void clearWarnings() throws SQLException {
        checkOpen();
    }

    @Override
    public boolean isValid(int timeout) throws SQLException {
        JdbcErrors.requireNotNegative(timeout, "timeout");
        return !closed;
    }

    @Override
    public boolean isClosed() {
        return closed;
    }

    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            for (SinterStatement statement : statements) {
                statement.close();
            }
            session.close();
        }
    }

    private void checkOpen() throws SQLException {
        if (closed) {
            throw JdbcErrors.of("08003", "The connection is closed");
        }
    }
}
