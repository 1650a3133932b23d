package dev.sinter.jdbc;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** The methods of a statement that the driver refuses. */
abstract class AbstractStatement extends PlainWrapper implements Statement {
    @Override
    public int getMaxFieldSize() throws SQLException {
        throw JdbcErrors.unsupported("Statement.getMaxFieldSize");
    }

    @Override
    public void setMaxFieldSize(int value) throws SQLException {
        throw JdbcErrors.unsupported("Statement.setMaxFieldSize");
    }

    @Override
    public int getMaxRows() throws SQLException {
        throw JdbcErrors.unsupported("Statement.getMaxRows");
    }

    @Override
    public void setMaxRows(int value) throws SQLException {
        throw JdbcErrors.unsupported("Statement.setMaxRows");
    }

    @Override
    public void setEscapeProcessing(boolean value) throws SQLException {
        throw JdbcErrors.unsupported("Statement.setEscapeProcessing");
    }

    @Override
    public void setCursorName(String value) throws SQLException {
        throw JdbcErrors.unsupported("Statement.setCursorName");
    }

    @Override
    public void setFetchDirection(int value) throws SQLException {
        throw JdbcErrors.unsupported("Statement.setFetchDirection");
    }

    @Override
    public int getFetchDirection() throws SQLException {
        throw JdbcErrors.unsupported("Statement.getFetchDirection");
    }

    @Override
    public void addBatch(String sql) throws SQLException {
        throw JdbcErrors.unsupported("Statement.addBatch");
    }

    @Override
    public void clearBatch() throws SQLException {
        throw JdbcErrors.unsupported("Statement.clearBatch");
    }

    @Override
    public int[] executeBatch() throws SQLException {
        throw JdbcErrors.unsupported("Statement.executeBatch");
    }

    @Override
    public boolean getMoreResults(int current) throws SQLException {
        throw JdbcErrors.unsupported("Statement.getMoreResults");
    }

    @Override
    public ResultSet getGeneratedKeys() throws SQLException {
        throw JdbcErrors.unsupported("Statement.getGeneratedKeys");
    }

    @Override
    public int executeUpdate(String sql, int keys) throws SQLException {
        throw JdbcErrors.unsupported("Statement.executeUpdate");
    }

    @Override
    public int executeUpdate(String sql, int[] keys) throws SQLException {
        throw JdbcErrors.unsupported("Statement.executeUpdate");
    }

    @Override
    public int executeUpdate(String sql, String[] keys) throws SQLException {
        throw JdbcErrors.unsupported("Statement.executeUpdate");
    }

    @Override
    public boolean execute(String sql, int keys) throws SQLException {
        throw JdbcErrors.unsupported("Statement.execute");
    }

    @Override
    public boolean execute(String sql, int[] keys) throws SQLException {
        throw JdbcErrors.unsupported("Statement.execute");
    }

    @Override
    public boolean execute(String sql, String[] keys) throws SQLException {
        throw JdbcErrors.unsupported("Statement.execute");
    }

    @Override
    public int getResultSetHoldability() throws SQLException {
        throw JdbcErrors.unsupported("Statement.getResultSetHoldability");
    }

    @Override
    public void setPoolable(boolean value) throws SQLException {
        throw JdbcErrors.unsupported("Statement.setPoolable");
    }

    @Override
    public boolean isPoolable() throws SQLException {
        throw JdbcErrors.unsupported("Statement.isPoolable");
    }

    @Override
    public void closeOnCompletion() throws SQLException {
        throw JdbcErrors.unsupported("Statement.closeOnCompletion");
    }

    @Override
    public boolean isCloseOnCompletion() throws SQLException {
        throw JdbcErrors.unsupported("Statement.isCloseOnCompletion");
    }
}
