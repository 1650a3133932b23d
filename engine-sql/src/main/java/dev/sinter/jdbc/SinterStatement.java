package dev.sinter.jdbc;

import dev.sinter.plan.LocalRelation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.result.RowCursor;
import dev.sinter.session.SessionState;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Runs SQL text, one statement at a time. Another thread may cancel or close it. */
class SinterStatement extends AbstractStatement {
    private final SinterConnection connection;
    private volatile @Nullable Execution execution;
    private volatile @Nullable SinterResultSet result;
    private volatile boolean closed;
    private int updateCount = -1;
    private int timeoutSeconds;
    private int fetchSize;

    /** What the caller takes from a statement. */
    private enum Wanted {
        ROWS,
        COUNT,
        EITHER
    }

    SinterStatement(SinterConnection connection) {
        this.connection = connection;
    }

    @Override
    public boolean execute(String sql) throws SQLException {
        return run(sql, Wanted.EITHER) != null;
    }

    /** A command without a result gives an empty one: it has taken effect, so an error would mislead. */
    @Override
    public ResultSet executeQuery(String sql) throws SQLException {
        return Objects.requireNonNull(run(sql, Wanted.ROWS));
    }

    @Override
    public int executeUpdate(String sql) throws SQLException {
        run(sql, Wanted.COUNT);
        return updateCount;
    }

    @Override
    public long executeLargeUpdate(String sql) throws SQLException {
        return executeUpdate(sql);
    }

    private @Nullable SinterResultSet run(@Nullable String sql, Wanted wanted) throws SQLException {
        checkOpen();
        discardResult();
        if (sql == null) {
            throw JdbcErrors.of("22004", "The SQL text is null");
        }
        Execution started = new Execution(timeoutSeconds);
        execution = started;
        try {
            // Again, since a close just before the line above found nothing to cancel.
            checkOpen();
            SessionState session = connection.session();
            LogicalPlan plan = session.parseAndRun(sql, started.cancellation());
            if (wanted == Wanted.COUNT && !(plan instanceof LocalRelation)) {
                throw JdbcErrors.of("07003", "executeUpdate cannot run a query: use executeQuery or execute");
            }
            if (wanted == Wanted.COUNT
                    || (wanted == Wanted.EITHER && plan.output().isEmpty())) {
                updateCount = 0;
                return null;
            }
            SinterResultSet rows =
                    new SinterResultSet(this, RowCursor.open(session, plan, started.cancellation()), started);
            result = rows;
            if (closed) {
                discardResult();
            }
            return rows;
        } catch (RuntimeException | OutOfMemoryError | StackOverflowError e) {
            throw JdbcErrors.from(e);
        } finally {
            if (result == null) {
                started.finish();
            }
        }
    }

    @Override
    public @Nullable ResultSet getResultSet() throws SQLException {
        checkOpen();
        return result;
    }

    @Override
    public int getUpdateCount() throws SQLException {
        checkOpen();
        return updateCount;
    }

    @Override
    public long getLargeUpdateCount() throws SQLException {
        return getUpdateCount();
    }

    @Override
    public boolean getMoreResults() throws SQLException {
        checkOpen();
        discardResult();
        return false;
    }

    @Override
    public void cancel() throws SQLException {
        checkOpen();
        stop();
    }

    @Override
    public int getQueryTimeout() throws SQLException {
        checkOpen();
        return timeoutSeconds;
    }

    /** The time runs until the last row is read, since a query advances only as it is read. */
    @Override
    public void setQueryTimeout(int seconds) throws SQLException {
        checkOpen();
        JdbcErrors.requireNotNegative(seconds, "timeout");
        timeoutSeconds = seconds;
    }

    @Override
    public int getFetchSize() throws SQLException {
        checkOpen();
        return fetchSize;
    }

    /** A hint that changes nothing: results always stream. */
    @Override
    public void setFetchSize(int rows) throws SQLException {
        checkOpen();
        JdbcErrors.requireNotNegative(rows, "fetch size");
        fetchSize = rows;
    }

    @Override
    public int getResultSetType() throws SQLException {
        checkOpen();
        return ResultSet.TYPE_FORWARD_ONLY;
    }

    @Override
    public int getResultSetConcurrency() throws SQLException {
        checkOpen();
        return ResultSet.CONCUR_READ_ONLY;
    }

    @Override
    public Connection getConnection() throws SQLException {
        checkOpen();
        return connection;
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
    public boolean isClosed() {
        return closed;
    }

    @Override
    public void close() {
        closed = true;
        stop();
        discardResult();
        connection.forget(this);
    }

    private void stop() {
        Execution running = execution;
        if (running != null) {
            running.cancellation().cancel();
        }
    }

    private void discardResult() {
        SinterResultSet rows = result;
        result = null;
        updateCount = -1;
        if (rows != null) {
            rows.close();
        }
    }

    private void checkOpen() throws SQLException {
        if (closed) {
            throw JdbcErrors.of("HY010", "The statement is closed");
        }
    }
}
