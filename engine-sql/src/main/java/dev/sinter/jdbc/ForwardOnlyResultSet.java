package dev.sinter.jdbc;

import java.io.InputStream;
import java.net.URL;
import java.sql.NClob;
import java.sql.Ref;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLXML;

/** Refuses scrolling, and the getters that the driver lacks. */
abstract class ForwardOnlyResultSet extends ReadOnlyResultSet {
    @Deprecated
    @Override
    public InputStream getUnicodeStream(int column) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.getUnicodeStream");
    }

    @Deprecated
    @Override
    public InputStream getUnicodeStream(String label) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.getUnicodeStream");
    }

    @Override
    public String getCursorName() throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.getCursorName");
    }

    @Override
    public boolean isLast() throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.isLast");
    }

    @Override
    public void beforeFirst() throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.beforeFirst");
    }

    @Override
    public void afterLast() throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.afterLast");
    }

    @Override
    public boolean first() throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.first");
    }

    @Override
    public boolean last() throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.last");
    }

    @Override
    public boolean absolute(int row) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.absolute");
    }

    @Override
    public boolean relative(int rows) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.relative");
    }

    @Override
    public boolean previous() throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.previous");
    }

    @Override
    public Ref getRef(int column) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.getRef");
    }

    @Override
    public Ref getRef(String label) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.getRef");
    }

    @Override
    public URL getURL(int column) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.getURL");
    }

    @Override
    public URL getURL(String label) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.getURL");
    }

    @Override
    public RowId getRowId(int column) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.getRowId");
    }

    @Override
    public RowId getRowId(String label) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.getRowId");
    }

    @Override
    public NClob getNClob(int column) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.getNClob");
    }

    @Override
    public NClob getNClob(String label) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.getNClob");
    }

    @Override
    public SQLXML getSQLXML(int column) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.getSQLXML");
    }

    @Override
    public SQLXML getSQLXML(String label) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.getSQLXML");
    }
}
