package dev.sinter.jdbc;

import dev.sinter.SinterException;
import dev.sinter.command.Provenance;
import dev.sinter.expression.ParameterUse;
import dev.sinter.metrics.CodegenMetrics;
import dev.sinter.metrics.QueryListener;
import dev.sinter.metrics.QueryMonitor;
import dev.sinter.parser.ParsedStatement;
import dev.sinter.parser.SqlParser;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.result.JavaValues;
import dev.sinter.result.RowCursor;
import dev.sinter.session.SessionState;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.StructType;
import java.sql.Array;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Struct;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** One session. Every write commits by itself, so a transaction only reads, and has nothing to commit or undo. */
final class SinterConnection extends AbstractConnection implements QueryMonitor {
    private final SessionState session;
    private final String url;
    private final Set<SinterStatement> statements = ConcurrentHashMap.newKeySet();
    private volatile boolean autoCommit = true;
    private volatile boolean readOnly;
    private volatile boolean closed;

    SinterConnection(SessionState session) {
        this(session, SinterDriver.PREFIX);
    }

    SinterConnection(SessionState session, String url) {
        this.session = session;
        this.url = url;
    }

    SessionState session() {
        return session;
    }

    String url() {
        return url;
    }

    void forget(SinterStatement statement) {
        statements.remove(statement);
    }

    /** Refuses a write that is forbidden, or that a rollback could not undo. */
    void checkMayRun(ParsedStatement statement) throws SQLException {
        if (statement.kind() == ParsedStatement.Kind.WRITE) {
            if (readOnly) {
                throw JdbcErrors.of("25006", "The connection is read-only");
            }
            if (!autoCommit) {
                throw JdbcErrors.of(
                        "25001",
                        "A write cannot be rolled back, so it cannot run in a transaction: call setAutoCommit(true) first");
            }
        }
    }

    /** A result that belongs to no statement. */
    ResultSet open(LogicalPlan rows) throws SQLException {
        checkOpen();
        StatementRun execution = new StatementRun(0);
        try {
            RowCursor cursor = RowCursor.open(session, rows, Provenance.LISTING, execution.cancellation());
            return new SinterResultSet(this, null, cursor, execution);
        } catch (RuntimeException e) {
            throw JdbcErrors.from(e);
        }
    }

    @Override
    public void addListener(QueryListener listener) {
        session.monitor().addListener(listener);
    }

    @Override
    public void removeListener(QueryListener listener) {
        session.monitor().removeListener(listener);
    }

    @Override
    public boolean awaitListeners(Duration timeout) {
        return session.monitor().awaitListeners(timeout);
    }

    @Override
    public CodegenMetrics codegenMetrics() {
        return session.monitor().codegenMetrics();
    }

    @Override
    public Statement createStatement() throws SQLException {
        return register(new SinterStatement(this));
    }

    @Override
    public PreparedStatement prepareStatement(String sql) throws SQLException {
        checkOpen();
        ParsedStatement parsed;
        try {
            parsed = session.prepare(JdbcErrors.requireText(sql));
        } catch (SinterException e) {
            throw JdbcErrors.from(e);
        }
        if (!parsed.parameterNames().isEmpty()) {
            throw JdbcErrors.unsupported("named parameters in JDBC: write ? for :"
                    + parsed.parameterNames().get(0));
        }
        return register(new SinterPreparedStatement(this, parsed));
    }

    private synchronized <S extends SinterStatement> S register(S statement) throws SQLException {
        checkOpen();
        statements.add(statement);
        return statement;
    }

    @Override
    public DatabaseMetaData getMetaData() throws SQLException {
        checkOpen();
        return new SinterDatabaseMetaData(this);
    }

    @Override
    public Array createArrayOf(String typeName, Object[] elements) throws SQLException {
        List<@Nullable Object> values = partsOf(elements);
        try {
            // JDBC's names for these leave out the length or the precision, which the values then decide.
            DataType type = switch (JdbcErrors.requireText(typeName).toLowerCase(Locale.ROOT)) {
                case "varchar", "char", "text" -> new ArrayType(AtomicType.STRING);
                case "decimal", "numeric" -> ArgumentTypes.of(values);
                default -> new ArrayType(SqlParser.type(typeName));
            };
            return ((SinterArray) create(values, type)).madeFrom(values);
        } catch (SinterException e) {
            throw JdbcErrors.from(e);
        }
    }

    /** The type is written out, as in {@code struct<x: int, y: int>}. */
    @Override
    public Struct createStruct(String typeName, Object[] attributes) throws SQLException {
        List<@Nullable Object> values = partsOf(attributes);
        try {
            if (!(SqlParser.type(JdbcErrors.requireText(typeName)) instanceof StructType type)) {
                throw JdbcErrors.of("42K09", typeName + " is not a struct type");
            }
            return (Struct) create(values, type);
        } catch (SinterException e) {
            throw JdbcErrors.from(e);
        }
    }

    private List<@Nullable Object> partsOf(Object @Nullable [] parts) throws SQLException {
        checkOpen();
        if (parts == null) {
            throw JdbcErrors.of("22004", "The elements are null");
        }
        return ParameterObjects.elements(parts);
    }

    private Object create(List<@Nullable Object> parts, DataType type) throws SQLException {
        Object settled = CalendarValue.settle(parts, ParameterUse.storedIn(type));
        Object checked = JavaValues.of(ArgumentTypes.literal(settled, type).value(), type);
        return JdbcObjects.of(
                Objects.requireNonNull(checked), type, this, session.settings().timeZone());
    }

    @Override
    public void setAutoCommit(boolean wanted) throws SQLException {
        checkOpen();
        autoCommit = wanted;
    }

    @Override
    public boolean getAutoCommit() throws SQLException {
        checkOpen();
        return autoCommit;
    }

    @Override
    public void commit() throws SQLException {
        checkInTransaction();
    }

    @Override
    public void rollback() throws SQLException {
        checkInTransaction();
    }

    @Override
    public void setReadOnly(boolean wanted) throws SQLException {
        checkOpen();
        readOnly = wanted;
    }

    @Override
    public boolean isReadOnly() throws SQLException {
        checkOpen();
        return readOnly;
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

    /** Closes at once, since closing cancels what runs and waits for no reader. */
    @Override
    public void abort(@Nullable Executor executor) throws SQLException {
        if (executor == null) {
            throw JdbcErrors.of("22004", "The executor is null");
        }
        close();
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

    private void checkInTransaction() throws SQLException {
        if (getAutoCommit()) {
            throw JdbcErrors.of("25000", "There is no transaction, since auto-commit is on");
        }
    }

    @Override
    void checkOpen() throws SQLException {
        if (closed) {
            throw JdbcErrors.of("08003", "The connection is closed");
        }
    }
}
