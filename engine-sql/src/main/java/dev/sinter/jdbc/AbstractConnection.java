package dev.sinter.jdbc;

import dev.sinter.catalog.Catalog;
import dev.sinter.text.Names;
import java.sql.Blob;
import java.sql.CallableStatement;
import java.sql.Clob;
import java.sql.Connection;
import java.sql.NClob;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLClientInfoException;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.SQLXML;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** A connection's options, the methods that only vary others, and those that it refuses. */
abstract class AbstractConnection extends PlainWrapper implements Connection {
    private final Properties clientInfo = new Properties();
    private volatile int networkTimeout;

    abstract void checkOpen() throws SQLException;

    @Override
    public final Statement createStatement(int type, int concurrency) throws SQLException {
        requirePlainResults(type, concurrency);
        return createStatement();
    }

    @Override
    public final Statement createStatement(int type, int concurrency, int holdability) throws SQLException {
        setHoldability(holdability);
        return createStatement(type, concurrency);
    }

    @Override
    public final PreparedStatement prepareStatement(String sql, int type, int concurrency) throws SQLException {
        requirePlainResults(type, concurrency);
        return prepareStatement(sql);
    }

    @Override
    public final PreparedStatement prepareStatement(String sql, int type, int concurrency, int holdability)
            throws SQLException {
        setHoldability(holdability);
        return prepareStatement(sql, type, concurrency);
    }

    @Override
    public final PreparedStatement prepareStatement(String sql, int generatedKeys) throws SQLException {
        JdbcErrors.requireKeysFlag(generatedKeys);
        return prepareStatement(sql);
    }

    @Override
    public final PreparedStatement prepareStatement(String sql, int[] keyColumns) throws SQLException {
        throw JdbcErrors.unsupported("generated keys");
    }

    @Override
    public final PreparedStatement prepareStatement(String sql, String[] keyColumns) throws SQLException {
        throw JdbcErrors.unsupported("generated keys");
    }

    @Override
    public final CallableStatement prepareCall(String sql) throws SQLException {
        throw JdbcErrors.unsupported("Connection.prepareCall");
    }

    @Override
    public final CallableStatement prepareCall(String sql, int type, int concurrency) throws SQLException {
        throw JdbcErrors.unsupported("Connection.prepareCall");
    }

    @Override
    public final CallableStatement prepareCall(String sql, int type, int concurrency, int holdability)
            throws SQLException {
        throw JdbcErrors.unsupported("Connection.prepareCall");
    }

    @Override
    public final Savepoint setSavepoint() throws SQLException {
        throw JdbcErrors.unsupported("savepoints");
    }

    @Override
    public final Savepoint setSavepoint(String name) throws SQLException {
        throw JdbcErrors.unsupported("savepoints");
    }

    @Override
    public final void rollback(Savepoint savepoint) throws SQLException {
        throw JdbcErrors.unsupported("savepoints");
    }

    @Override
    public final void releaseSavepoint(Savepoint savepoint) throws SQLException {
        throw JdbcErrors.unsupported("savepoints");
    }

    @Override
    public final Clob createClob() throws SQLException {
        throw JdbcErrors.unsupported("Connection.createClob");
    }

    @Override
    public final Blob createBlob() throws SQLException {
        throw JdbcErrors.unsupported("Connection.createBlob");
    }

    @Override
    public final NClob createNClob() throws SQLException {
        throw JdbcErrors.unsupported("Connection.createNClob");
    }

    @Override
    public final SQLXML createSQLXML() throws SQLException {
        throw JdbcErrors.unsupported("Connection.createSQLXML");
    }

    @Override
    public final String nativeSQL(String sql) throws SQLException {
        checkOpen();
        return sql;
    }

    @Override
    public final String getCatalog() throws SQLException {
        checkOpen();
        return Catalog.NAME;
    }

    @Override
    public final void setCatalog(@Nullable String name) throws SQLException {
        checkOpen();
        requireName("catalog", name, Catalog.NAME);
    }

    @Override
    public final String getSchema() throws SQLException {
        checkOpen();
        return Catalog.SCHEMA;
    }

    @Override
    public final void setSchema(@Nullable String name) throws SQLException {
        checkOpen();
        requireName("schema", name, Catalog.SCHEMA);
    }

    /** Each statement reads what was committed when it began. */
    @Override
    public final int getTransactionIsolation() throws SQLException {
        checkOpen();
        return TRANSACTION_READ_COMMITTED;
    }

    @Override
    public final void setTransactionIsolation(int level) throws SQLException {
        checkOpen();
        if (level == TRANSACTION_REPEATABLE_READ || level == TRANSACTION_SERIALIZABLE) {
            throw JdbcErrors.unsupported("isolation levels above READ COMMITTED");
        }
        if (level != TRANSACTION_READ_COMMITTED && level != TRANSACTION_READ_UNCOMMITTED) {
            throw JdbcErrors.of("22023", level + " is not an isolation level");
        }
    }

    @Override
    public final int getHoldability() throws SQLException {
        checkOpen();
        return ResultSet.HOLD_CURSORS_OVER_COMMIT;
    }

    @Override
    public final void setHoldability(int holdability) throws SQLException {
        checkOpen();
        if (holdability != ResultSet.HOLD_CURSORS_OVER_COMMIT) {
            throw JdbcErrors.unsupported("closing results at commit");
        }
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

    @Override
    public final Map<String, Class<?>> getTypeMap() throws SQLException {
        checkOpen();
        return new HashMap<>();
    }

    @Override
    public final void setTypeMap(Map<String, Class<?>> types) throws SQLException {
        checkOpen();
        JdbcErrors.requireNoTypeMap(types);
    }

    @Override
    public final int getNetworkTimeout() throws SQLException {
        checkOpen();
        return networkTimeout;
    }

    /** Never runs out, since nothing waits for a network. */
    @Override
    public final void setNetworkTimeout(@Nullable Executor executor, int milliseconds) throws SQLException {
        checkOpen();
        JdbcErrors.requireNotNegative(milliseconds, "timeout");
        networkTimeout = milliseconds;
    }

    @Override
    public final @Nullable String getClientInfo(String name) throws SQLException {
        checkOpen();
        return clientInfo.getProperty(name);
    }

    @Override
    public final Properties getClientInfo() throws SQLException {
        checkOpen();
        return (Properties) clientInfo.clone();
    }

    @Override
    public final void setClientInfo(String name, @Nullable String value) throws SQLClientInfoException {
        checkTakesClientInfo();
        if (value == null) {
            clientInfo.remove(name);
        } else {
            clientInfo.setProperty(name, value);
        }
    }

    @Override
    public final void setClientInfo(Properties properties) throws SQLClientInfoException {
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

    /** Pools pass null to restore the default. */
    private static void requireName(String kind, @Nullable String given, String only) throws SQLException {
        if (given != null && !given.equalsIgnoreCase(only)) {
            throw JdbcErrors.of(
                    "42704",
                    "The " + kind + " " + Names.quote(given) + " does not exist: there is only " + Names.quote(only));
        }
    }
}
