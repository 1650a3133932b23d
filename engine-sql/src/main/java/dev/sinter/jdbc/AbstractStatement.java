package dev.sinter.jdbc;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** A statement's options, and the methods that only vary others. */
abstract class AbstractStatement extends PlainWrapper implements Statement {
    private int timeoutSeconds;
    private int fetchSize;
    private long maxRows;
    private boolean poolable = this instanceof PreparedStatement;
    private volatile boolean closesOnCompletion;

    abstract void checkOpen() throws SQLException;

    final long rowLimit() {
        return maxRows == 0 ? Long.MAX_VALUE : maxRows;
    }

    final int fetchSize() {
        return fetchSize;
    }

    final boolean closesOnCompletion() {
        return closesOnCompletion;
    }

    @Override
    public final int getQueryTimeout() throws SQLException {
        checkOpen();
        return timeoutSeconds;
    }

    /** The time runs until the last row is read, since a query advances only as it is read. */
    @Override
    public final void setQueryTimeout(int seconds) throws SQLException {
        checkOpen();
        JdbcErrors.requireNotNegative(seconds, "timeout");
        timeoutSeconds = seconds;
    }

    @Override
    public final int getFetchSize() throws SQLException {
        checkOpen();
        return fetchSize;
    }

    /** A hint that changes nothing: results always stream. */
    @Override
    public final void setFetchSize(int rows) throws SQLException {
        checkOpen();
        JdbcErrors.requireNotNegative(rows, "fetch size");
        fetchSize = rows;
    }

    @Override
    public final int getMaxRows() throws SQLException {
        return JdbcErrors.toInt(getLargeMaxRows(), "row limit");
    }

    @Override
    public final void setMaxRows(int rows) throws SQLException {
        setLargeMaxRows(rows);
    }

    @Override
    public final long getLargeMaxRows() throws SQLException {
        checkOpen();
        return maxRows;
    }

    @Override
    public final void setLargeMaxRows(long rows) throws SQLException {
        checkOpen();
        JdbcErrors.requireNotNegative(rows, "row limit");
        maxRows = rows;
    }

    @Override
    public final int getMaxFieldSize() throws SQLException {
        checkOpen();
        return 0;
    }

    @Override
    public final void setMaxFieldSize(int bytes) throws SQLException {
        checkOpen();
        JdbcErrors.requireNotNegative(bytes, "field size");
        if (bytes > 0) {
            throw JdbcErrors.unsupported("cutting values short with setMaxFieldSize");
        }
    }

    /** Changes nothing: escapes in braces are syntax errors either way. */
    @Override
    public final void setEscapeProcessing(boolean enable) throws SQLException {
        checkOpen();
    }

    /** Does nothing, as JDBC asks of a driver without positioned updates. */
    @Override
    public final void setCursorName(String name) throws SQLException {
        checkOpen();
    }

    @Override
    public final void setFetchDirection(int direction) throws SQLException {
        checkOpen();
        JdbcErrors.requireForward(direction);
    }

    @Override
    public final int getFetchDirection() throws SQLException {
        checkOpen();
        return ResultSet.FETCH_FORWARD;
    }

    @Override
    public final int getResultSetType() throws SQLException {
        checkOpen();
        return ResultSet.TYPE_FORWARD_ONLY;
    }

    @Override
    public final int getResultSetConcurrency() throws SQLException {
        checkOpen();
        return ResultSet.CONCUR_READ_ONLY;
    }

    @Override
    public final int getResultSetHoldability() throws SQLException {
        checkOpen();
        return ResultSet.HOLD_CURSORS_OVER_COMMIT;
    }

    @Override
    public final void setPoolable(boolean wanted) throws SQLException {
        checkOpen();
        poolable = wanted;
    }

    @Override
    public final boolean isPoolable() throws SQLException {
        checkOpen();
        return poolable;
    }

    @Override
    public final void closeOnCompletion() throws SQLException {
        checkOpen();
        closesOnCompletion = true;
    }

    @Override
    public final boolean isCloseOnCompletion() throws SQLException {
        checkOpen();
        return closesOnCompletion;
    }

    @Override
    public final @Nullable SQLWarning getWarnings() throws SQLException {
        checkOpen();
        return null;
    }

    @Override
    public final void clearWarnings() throws SQLException {
        checkOpen();
    }

    /** JDBC's own version leaves backslashes alone, which are escapes in this dialect. */
    @Override
    public final String enquoteLiteral(String text) {
        return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
    }

    @Override
    public final String enquoteNCharLiteral(String text) {
        return enquoteLiteral(text);
    }

    /** Double quotes would make a string. */
    @Override
    public final String enquoteIdentifier(String name, boolean alwaysQuote) throws SQLException {
        if (name.matches("`([^`]|``)++`") || (!alwaysQuote && isSimpleIdentifier(name))) {
            return name;
        }
        return "`" + name.replace("`", "``") + "`";
    }

    @Override
    public final boolean execute(String sql, int generatedKeys) throws SQLException {
        JdbcErrors.requireKeysFlag(generatedKeys);
        return execute(sql);
    }

    @Override
    public final boolean execute(String sql, int[] keyColumns) throws SQLException {
        throw JdbcErrors.unsupported("generated keys");
    }

    @Override
    public final boolean execute(String sql, String[] keyColumns) throws SQLException {
        throw JdbcErrors.unsupported("generated keys");
    }

    @Override
    public final int executeUpdate(String sql, int generatedKeys) throws SQLException {
        JdbcErrors.requireKeysFlag(generatedKeys);
        return executeUpdate(sql);
    }

    @Override
    public final int executeUpdate(String sql, int[] keyColumns) throws SQLException {
        throw JdbcErrors.unsupported("generated keys");
    }

    @Override
    public final int executeUpdate(String sql, String[] keyColumns) throws SQLException {
        throw JdbcErrors.unsupported("generated keys");
    }

    @Override
    public final long executeLargeUpdate(String sql, int generatedKeys) throws SQLException {
        JdbcErrors.requireKeysFlag(generatedKeys);
        return executeLargeUpdate(sql);
    }

    @Override
    public final long executeLargeUpdate(String sql, int[] keyColumns) throws SQLException {
        throw JdbcErrors.unsupported("generated keys");
    }

    @Override
    public final long executeLargeUpdate(String sql, String[] keyColumns) throws SQLException {
        throw JdbcErrors.unsupported("generated keys");
    }
}
