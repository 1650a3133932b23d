package dev.sinter.jdbc;

import dev.sinter.command.Outcome;
import dev.sinter.context.Cancellation;
import dev.sinter.parser.ParameterValues;
import dev.sinter.parser.ParsedStatement;
import dev.sinter.plan.LocalRelation;
import dev.sinter.result.RowCursor;
import dev.sinter.session.PreparedQuery;
import dev.sinter.session.SessionState;
import dev.sinter.session.StartedStatement;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs SQL text, one statement at a time. Another thread may cancel or close it. */
class SinterStatement extends PlainWrapper implements Statement {

    final SinterConnection connection;
    private final List<String> batch = new ArrayList<>();
    private volatile @Nullable StatementRun execution;
    private volatile @Nullable SinterResultSet result;
    private volatile boolean closed;
    private long updateCount = -1;
    private int timeoutSeconds;
    private int fetchSize;
    private long maxRows;
    private boolean poolable = this instanceof PreparedStatement;
    private volatile boolean closesOnCompletion;

    SinterStatement(SinterConnection connection) {
        this.connection = connection;
    }

    /** What the caller takes from a statement. */
    enum Wanted {
        ROWS,
        COUNT,
        EITHER
    }

    /** Runs one entry of a batch, and gives its update count. */
    interface BatchEntry {
        long run(int entry, Cancellation cancellation) throws SQLException;
    }

    @Override
    public final boolean execute(String sql) throws SQLException {
        return run(sql, Wanted.EITHER) != null;
    }

    /** A command without a result gives an empty one: it has taken effect, so an error would mislead. */
    @Override
    public final ResultSet executeQuery(String sql) throws SQLException {
        return Objects.requireNonNull(run(sql, Wanted.ROWS));
    }

    @Override
    public final int executeUpdate(String sql) throws SQLException {
        run(sql, Wanted.COUNT);
        return getUpdateCount();
    }

    @Override
    public final long executeLargeUpdate(String sql) throws SQLException {
        run(sql, Wanted.COUNT);
        return updateCount;
    }

    @Override
    public final void addBatch(String sql) throws SQLException {
        checkOpen();
        checkTakesText();
        batch.add(JdbcErrors.requireText(sql));
    }

    @Override
    public void clearBatch() throws SQLException {
        checkOpen();
        batch.clear();
    }

    @Override
    public final int[] executeBatch() throws SQLException {
        long[] large = executeLargeBatch();
        int[] counts = new int[large.length];
        for (int i = 0; i < counts.length; i++) {
            counts[i] = large[i] > Integer.MAX_VALUE ? SUCCESS_NO_INFO : (int) large[i];
        }
        return counts;
    }

    @Override
    public long[] executeLargeBatch() throws SQLException {
        List<String> texts = List.copyOf(batch);
        clearBatch();
        return runEach(
                texts.size(),
                (entry, cancellation) -> update(
                        connection.recentQueries().prepare(texts.get(entry)), ParameterValues.NONE, cancellation));
    }

    /** Under auto-commit each entry commits by itself. The first that fails ends the batch. */
    final long[] runEach(int size, BatchEntry entries) throws SQLException {
        long[] counts = new long[size];
        int done = 0;
        StatementRun started = begin();
        try {
            for (; done < size; done++) {
                started.cancellation().check();
                counts[done] = entries.run(done, started.cancellation());
            }
            return counts;
        } catch (SQLException | RuntimeException | OutOfMemoryError | StackOverflowError e) {
            throw JdbcErrors.ofBatch(JdbcErrors.from(e), Arrays.copyOf(counts, done));
        } finally {
            started.finish();
        }
    }

    final long update(PreparedQuery query, ParameterValues arguments, Cancellation cancellation) throws SQLException {
        ParsedStatement statement = connection.session().resolve(query.statement(), arguments, cancellation);
        if (statement.returnsRows() && statement.kind() != ParsedStatement.Kind.SETTING) {
            throw JdbcErrors.of("07003", "executeUpdate and batches cannot run a query: use executeQuery or execute");
        }
        connection.admit(statement);
        Outcome outcome = statement.equals(query.statement())
                ? query.run(arguments, cancellation)
                : connection.session().run(statement, arguments, cancellation);
        return outcome.affectedRows();
    }

    void checkTakesText() throws SQLException {}

    private @Nullable ResultSet run(@Nullable String sql, Wanted wanted) throws SQLException {
        checkOpen();
        checkTakesText();
        String text = JdbcErrors.requireText(sql);
        return run(() -> connection.recentQueries().prepare(text), () -> ParameterValues.NONE, wanted);
    }

    /** Takes suppliers so that their failures, too, come after the previous result is gone. */
    final @Nullable ResultSet run(Supplier<PreparedQuery> syntax, Supplier<ParameterValues> arguments, Wanted wanted)
            throws SQLException {
        StatementRun started = begin();
        try {
            PreparedQuery query = syntax.get();
            ParameterValues values = arguments.get();
            if (wanted == Wanted.COUNT) {
                updateCount = update(query, values, started.cancellation());
                return null;
            }
            SessionState session = connection.session();
            ParsedStatement statement = session.resolve(query.statement(), values, started.cancellation());
            connection.admit(statement);
            StartedStatement begun = statement.equals(query.statement())
                    ? query.start(values, started.cancellation())
                    : session.start(statement, values, started.cancellation());
            Outcome outcome = begun.outcome();
            if (wanted == Wanted.EITHER && outcome.plan().output().isEmpty()) {
                updateCount = outcome.affectedRows();
                return null;
            }
            RowCursor cursor = RowCursor.open(session, begun, started.cancellation());
            SinterResultSet rows = new SinterResultSet(connection, this, cursor, started);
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

    /** Ends the previous run, and starts one that {@link #cancel} and the timeout can stop. */
    final StatementRun begin() throws SQLException {
        discardResult();
        StatementRun started = new StatementRun(getQueryTimeout());
        execution = started;
        if (closed) {
            // A close just before the assignment found nothing to cancel.
            started.finish();
            checkOpen();
        }
        return started;
    }

    final void resultClosed(SinterResultSet rows) {
        if (closesOnCompletion() && rows.equals(result)) {
            close();
        }
    }

    @Override
    public final @Nullable ResultSet getResultSet() throws SQLException {
        checkOpen();
        return result;
    }

    /** Empty, since no column makes its own values. */
    @Override
    public final ResultSet getGeneratedKeys() throws SQLException {
        checkOpen();
        return connection.open(LocalRelation.empty(List.of()));
    }

    @Override
    public final int getUpdateCount() throws SQLException {
        return (int) Math.min(getLargeUpdateCount(), Integer.MAX_VALUE);
    }

    @Override
    public final long getLargeUpdateCount() throws SQLException {
        checkOpen();
        return updateCount;
    }

    @Override
    public final boolean getMoreResults() throws SQLException {
        checkOpen();
        SinterResultSet rows = result;
        if (rows != null) {
            rows.close();
        }
        discardResult();
        return false;
    }

    @Override
    public final boolean getMoreResults(int current) throws SQLException {
        if (current == KEEP_CURRENT_RESULT) {
            throw JdbcErrors.unsupported("several open results of one statement");
        }
        if (current != CLOSE_CURRENT_RESULT && current != CLOSE_ALL_RESULTS) {
            throw JdbcErrors.of("22023", current + " does not say what to do with the current result");
        }
        return getMoreResults();
    }

    @Override
    public final void cancel() throws SQLException {
        checkOpen();
        stop();
    }

    @Override
    public final Connection getConnection() throws SQLException {
        checkOpen();
        return connection;
    }

    @Override
    public final boolean isClosed() {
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
        StatementRun running = execution;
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

    final void checkOpen() throws SQLException {
        if (closed) {
            throw JdbcErrors.of("HY010", "The statement is closed");
        }
    }

    // ---- Options, and variants of the methods above ----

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
        throw JdbcErrors.namedKeys();
    }

    @Override
    public final boolean execute(String sql, String[] keyColumns) throws SQLException {
        throw JdbcErrors.namedKeys();
    }

    @Override
    public final int executeUpdate(String sql, int generatedKeys) throws SQLException {
        JdbcErrors.requireKeysFlag(generatedKeys);
        return executeUpdate(sql);
    }

    @Override
    public final int executeUpdate(String sql, int[] keyColumns) throws SQLException {
        throw JdbcErrors.namedKeys();
    }

    @Override
    public final int executeUpdate(String sql, String[] keyColumns) throws SQLException {
        throw JdbcErrors.namedKeys();
    }

    @Override
    public final long executeLargeUpdate(String sql, int generatedKeys) throws SQLException {
        JdbcErrors.requireKeysFlag(generatedKeys);
        return executeLargeUpdate(sql);
    }

    @Override
    public final long executeLargeUpdate(String sql, int[] keyColumns) throws SQLException {
        throw JdbcErrors.namedKeys();
    }

    @Override
    public final long executeLargeUpdate(String sql, String[] keyColumns) throws SQLException {
        throw JdbcErrors.namedKeys();
    }
}
