package dev.sinter.jdbc;

import java.sql.Array;
import java.sql.Blob;
import java.sql.CallableStatement;
import java.sql.Clob;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.NClob;
import java.sql.PreparedStatement;
import java.sql.SQLClientInfoException;
import java.sql.SQLException;
import java.sql.SQLXML;
import java.sql.Savepoint;
import java.sql.Statement;
import java.sql.Struct;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Executor;

/** The methods of a connection that the driver refuses. */
abstract class AbstractConnection extends PlainWrapper implements Connection {
    @Override
    public PreparedStatement prepareStatement(String sql) throws SQLException {
        throw JdbcErrors.unsupported("Connection.prepareStatement");
    }

    @Override
    public CallableStatement prepareCall(String sql) throws SQLException {
        throw JdbcErrors.unsupported("Connection.prepareCall");
    }

    @Override
    public String nativeSQL(String sql) throws SQLException {
        throw JdbcErrors.unsupported("Connection.nativeSQL");
    }

    @Override
    public void commit() throws SQLException {
        throw JdbcErrors.unsupported("Connection.commit");
    }

    @Override
    public void rollback() throws SQLException {
        throw JdbcErrors.unsupported("Connection.rollback");
    }

    @Override
    public DatabaseMetaData getMetaData() throws SQLException {
        throw JdbcErrors.unsupported("Connection.getMetaData");
    }

    @Override
    public void setReadOnly(boolean value) throws SQLException {
        throw JdbcErrors.unsupported("Connection.setReadOnly");
    }

    @Override
    public void setCatalog(String value) throws SQLException {
        throw JdbcErrors.unsupported("Connection.setCatalog");
    }

    @Override
    public String getCatalog() throws SQLException {
        throw JdbcErrors.unsupported("Connection.getCatalog");
    }

    @Override
    public void setTransactionIsolation(int value) throws SQLException {
        throw JdbcErrors.unsupported("Connection.setTransactionIsolation");
    }

    @Override
    public PreparedStatement prepareStatement(String sql, int type, int concurrency) throws SQLException {
        throw JdbcErrors.unsupported("Connection.prepareStatement");
    }

    @Override
    public CallableStatement prepareCall(String sql, int type, int concurrency) throws SQLException {
        throw JdbcErrors.unsupported("Connection.prepareCall");
    }

    @Override
    public Map<String, Class<?>> getTypeMap() throws SQLException {
        throw JdbcErrors.unsupported("Connection.getTypeMap");
    }

    @Override
    public void setTypeMap(Map<String, Class<?>> types) throws SQLException {
        throw JdbcErrors.unsupported("Connection.setTypeMap");
    }

    @Override
    public void setHoldability(int value) throws SQLException {
        throw JdbcErrors.unsupported("Connection.setHoldability");
    }

    @Override
    public int getHoldability() throws SQLException {
        throw JdbcErrors.unsupported("Connection.getHoldability");
    }

    @Override
    public Savepoint setSavepoint() throws SQLException {
        throw JdbcErrors.unsupported("Connection.setSavepoint");
    }

    @Override
    public Savepoint setSavepoint(String name) throws SQLException {
        throw JdbcErrors.unsupported("Connection.setSavepoint");
    }

    @Override
    public void rollback(Savepoint savepoint) throws SQLException {
        throw JdbcErrors.unsupported("Connection.rollback");
    }

    @Override
    public void releaseSavepoint(Savepoint savepoint) throws SQLException {
        throw JdbcErrors.unsupported("Connection.releaseSavepoint");
    }

    @Override
    public Statement createStatement(int type, int concurrency, int holdability) throws SQLException {
        throw JdbcErrors.unsupported("Connection.createStatement");
    }

    @Override
    public PreparedStatement prepareStatement(String sql, int type, int concurrency, int holdability)
            throws SQLException {
        throw JdbcErrors.unsupported("Connection.prepareStatement");
    }

    @Override
    public CallableStatement prepareCall(String sql, int type, int concurrency, int holdability) throws SQLException {
        throw JdbcErrors.unsupported("Connection.prepareCall");
    }

    @Override
    public PreparedStatement prepareStatement(String sql, int keys) throws SQLException {
        throw JdbcErrors.unsupported("Connection.prepareStatement");
    }

    @Override
    public PreparedStatement prepareStatement(String sql, int[] keys) throws SQLException {
        throw JdbcErrors.unsupported("Connection.prepareStatement");
    }

    @Override
    public PreparedStatement prepareStatement(String sql, String[] keys) throws SQLException {
        throw JdbcErrors.unsupported("Connection.prepareStatement");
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
    public void setClientInfo(String name, String value) throws SQLClientInfoException {
        throw new SQLClientInfoException("Not supported: Connection.setClientInfo", "0A000", Map.of());
    }

    @Override
    public void setClientInfo(Properties properties) throws SQLClientInfoException {
        throw new SQLClientInfoException("Not supported: Connection.setClientInfo", "0A000", Map.of());
    }

    @Override
    public String getClientInfo(String name) throws SQLException {
        throw JdbcErrors.unsupported("Connection.getClientInfo");
    }

    @Override
    public Properties getClientInfo() throws SQLException {
        throw JdbcErrors.unsupported("Connection.getClientInfo");
    }

    @Override
    public Array createArrayOf(String type, Object[] elements) throws SQLException {
        throw JdbcErrors.unsupported("Connection.createArrayOf");
    }

    @Override
    public Struct createStruct(String type, Object[] attributes) throws SQLException {
        throw JdbcErrors.unsupported("Connection.createStruct");
    }

    @Override
    public void setSchema(String value) throws SQLException {
        throw JdbcErrors.unsupported("Connection.setSchema");
    }

    @Override
    public String getSchema() throws SQLException {
        throw JdbcErrors.unsupported("Connection.getSchema");
    }

    @Override
    public void abort(Executor executor) throws SQLException {
        throw JdbcErrors.unsupported("Connection.abort");
    }

    @Override
    public void setNetworkTimeout(Executor executor, int milliseconds) throws SQLException {
        throw JdbcErrors.unsupported("Connection.setNetworkTimeout");
    }

    @Override
    public int getNetworkTimeout() throws SQLException {
        throw JdbcErrors.unsupported("Connection.getNetworkTimeout");
    }
}
