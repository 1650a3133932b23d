package dev.sinter.jdbc;

import dev.sinter.SinterException;
import dev.sinter.catalog.Catalog;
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
import dev.sinter.session.RecentQueries;
import dev.sinter.session.SessionState;
import dev.sinter.text.Names;
import dev.sinter.transaction.OpenTransaction;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.StructType;
import java.sql.Array;
import java.sql.Blob;
import java.sql.CallableStatement;
import java.sql.Clob;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.NClob;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLClientInfoException;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.SQLXML;
import java.sql.Savepoint;
import java.sql.Statement;
import java.sql.Struct;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** One session, whose transaction is common to all threads that use it. */
final class SinterConnection extends PlainWrapper implements Connection, QueryMonitor {

    private final SessionState session;
    private final RecentQueries recentQueries;
    private final String url;
    private final Set<SinterStatement> statements = ConcurrentHashMap.newKeySet();
    private final ConnectionTransactions transactions;
    private volatile boolean readOnly;
    private volatile boolean closed;
    private final Properties clientInfo = new Properties();
    private volatile int networkTimeout;

    SinterConnection(SessionState session) {
        this(session, SinterDriver.PREFIX);
    }

    SinterConnection(SessionState session, String url) {
        this.session = session;
        recentQueries = new RecentQueries(session);
        transactions = new ConnectionTransactions(session);
        this.url = url;
    }

    RecentQueries recentQueries() {
        return recentQueries;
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

    /** Refuses a write that is forbidden, and begins the transaction that the statement is to run in. */
    void admit(ParsedStatement statement) throws SQLException {
        ParsedStatement.Kind kind = statement.kind();
        if (readOnly && (kind == ParsedStatement.Kind.WRITE || kind == ParsedStatement.Kind.EXPORT)) {
            throw JdbcErrors.of("25006", "The connection is read-only");
        }
        if (!statement.beginsTransaction()) {
            transactions.beforeStatement();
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
        transactions.setAutoCommit(wanted);
    }

    @Override
    public boolean getAutoCommit() throws SQLException {
        checkOpen();
        return transactions.autoCommit();
    }

    @Override
    public void commit() throws SQLException {
        checkOpen();
        transactions.commit();
    }

    @Override
    public void rollback() throws SQLException {
        checkOpen();
        transactions.rollBack();
    }

    @Override
    public void endRequest() {
        transactions.endRequest();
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

    void checkOpen() throws SQLException {
        if (closed) {
            throw JdbcErrors.of("08003", "The connection is closed");
        }
    }

    // ---- Options, variants of the methods above, and what is refused ----

    @Override
    public Statement createStatement(int type, int concurrency) throws SQLException {
        requirePlainResults(type, concurrency);
        return createStatement();
    }

    @Override
    public Statement createStatement(int type, int concurrency, int holdability) throws SQLException {
        setHoldability(holdability);
        return createStatement(type, concurrency);
    }

    @Override
    public PreparedStatement prepareStatement(String sql, int type, int concurrency) throws SQLException {
        requirePlainResults(type, concurrency);
        return prepareStatement(sql);
    }

    @Override
    public PreparedStatement prepareStatement(String sql, int type, int concurrency, int holdability)
            throws SQLException {
        setHoldability(holdability);
        return prepareStatement(sql, type, concurrency);
    }

    @Override
    public PreparedStatement prepareStatement(String sql, int generatedKeys) throws SQLException {
        JdbcErrors.requireKeysFlag(generatedKeys);
        return prepareStatement(sql);
    }

    @Override
    public PreparedStatement prepareStatement(String sql, int[] keyColumns) throws SQLException {
        throw JdbcErrors.namedKeys();
    }

    @Override
    public PreparedStatement prepareStatement(String sql, String[] keyColumns) throws SQLException {
        throw JdbcErrors.namedKeys();
    }

    @Override
    public CallableStatement prepareCall(String sql) throws SQLException {
        throw JdbcErrors.unsupported("Connection.prepareCall");
    }

    @Override
    public CallableStatement prepareCall(String sql, int type, int concurrency) throws SQLException {
        throw JdbcErrors.unsupported("Connection.prepareCall");
    }

    @Override
    public CallableStatement prepareCall(String sql, int type, int concurrency, int holdability) throws SQLException {
        throw JdbcErrors.unsupported("Connection.prepareCall");
    }

    @Override
    public Savepoint setSavepoint() throws SQLException {
        checkOpen();
        return transactions.setSavepoint(null);
    }

    @Override
    public Savepoint setSavepoint(String name) throws SQLException {
        checkOpen();
        return transactions.setSavepoint(name);
    }

    @Override
    public void rollback(Savepoint savepoint) throws SQLException {
        checkOpen();
        transactions.use(savepoint, OpenTransaction::rollBackTo);
    }

    @Override
    public void releaseSavepoint(Savepoint savepoint) throws SQLException {
        checkOpen();
        transactions.use(savepoint, OpenTransaction::release);
    }

    @Override
    public Clob createClob() throws SQLException {
        throw JdbcErrors.unsupported("Connection.createClob");
    }

    @Override
    public Blob createBlob() throws SQLException {
        throw JdbcErrors.unsupported("Connection.createBlob");
    }

    @Override
    public NClob createNClob() throws SQLException {
        throw JdbcErrors.unsupported("Connection.createNClob");
    }

    @Override
    public SQLXML createSQLXML() throws SQLException {
        throw JdbcErrors.unsupported("Connection.createSQLXML");
    }

    @Override
    public String nativeSQL(String sql) throws SQLException {
        checkOpen();
        return sql;
    }

    @Override
    public String getCatalog() throws SQLException {
        checkOpen();
        return Catalog.NAME;
    }

    @Override
    public void setCatalog(@Nullable String name) throws SQLException {
        checkOpen();
        if (name != null && !name.equalsIgnoreCase(Catalog.NAME)) {
            throw JdbcErrors.of(
                    "42704",
                    "The catalog " + Names.quote(name) + " does not exist: there is only " + Names.quote(Catalog.NAME));
        }
    }

    @Override
    public String getSchema() throws SQLException {
        checkOpen();
        return session().catalog().currentSchema();
    }

    @Override
    public void setSchema(@Nullable String name) throws SQLException {
        checkOpen();
        try {
            // Pools pass null to restore the default.
            session().catalog().use(name == null ? Catalog.DEFAULT_SCHEMA : name);
        } catch (SinterException e) {
            throw JdbcErrors.from(e);
        }
    }

    @Override
    public int getTransactionIsolation() throws SQLException {
        checkOpen();
        return transactions.level();
    }

    @Override
    public void setTransactionIsolation(int level) throws SQLException {
        checkOpen();
        transactions.setLevel(level);
    }

    @Override
    public int getHoldability() throws SQLException {
        checkOpen();
        return ResultSet.HOLD_CURSORS_OVER_COMMIT;
    }

    @Override
    public void setHoldability(int holdability) throws SQLException {
        checkOpen();
        if (holdability != ResultSet.HOLD_CURSORS_OVER_COMMIT) {
            throw JdbcErrors.unsupported("closing results at commit");
        }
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
    public Map<String, Class<?>> getTypeMap() throws SQLException {
        checkOpen();
        return new HashMap<>();
    }

    @Override
    public void setTypeMap(Map<String, Class<?>> types) throws SQLException {
        checkOpen();
        JdbcErrors.requireNoTypeMap(types);
    }

    @Override
    public int getNetworkTimeout() throws SQLException {
        checkOpen();
        return networkTimeout;
    }

    /** Never runs out, since nothing waits for a network. */
    @Override
    public void setNetworkTimeout(@Nullable Executor executor, int milliseconds) throws SQLException {
        checkOpen();
        JdbcErrors.requireNotNegative(milliseconds, "timeout");
        networkTimeout = milliseconds;
    }

    @Override
    public @Nullable String getClientInfo(String name) throws SQLException {
        checkOpen();
        return clientInfo.getProperty(name);
    }

    @Override
    public Properties getClientInfo() throws SQLException {
        checkOpen();
        return (Properties) clientInfo.clone();
    }

    @Override
    public void setClientInfo(String name, @Nullable String value) throws SQLClientInfoException {
        checkTakesClientInfo();
        if (value == null) {
            clientInfo.remove(name);
        } else {
            clientInfo.setProperty(name, value);
        }
    }

    @Override
    public void setClientInfo(Properties properties) throws SQLClientInfoException {
        checkTakesClientInfo();
        clientInfo.clear();
        for (String name : properties.stringPropertyNames()) {
            clientInfo.setProperty(name, properties.getProperty(name));
        }
    }

    private void checkTakesClientInfo() throws SQLClientInfoException {
        try {
            checkOpen();
        } catch (SQLException e) {
            throw new SQLClientInfoException(e.getMessage(), e.getSQLState(), Map.of(), e);
        }
    }

    private static void requirePlainResults(int type, int concurrency) throws SQLException {
        if (type != ResultSet.TYPE_FORWARD_ONLY || concurrency != ResultSet.CONCUR_READ_ONLY) {
            throw JdbcErrors.unsupported("scrollable or updatable results");
        }
    }
}
