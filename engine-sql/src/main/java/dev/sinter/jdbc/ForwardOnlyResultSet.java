package dev.sinter.jdbc;

import java.io.InputStream;
import java.io.Reader;
import java.math.BigDecimal;
import java.net.URL;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.NClob;
import java.sql.Ref;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLXML;
import java.sql.Time;
import java.sql.Timestamp;
import java.util.Calendar;
import java.util.Map;

/** Refuses scrolling, and the getters that the driver lacks. */
abstract class ForwardOnlyResultSet extends ReadOnlyResultSet {
    @Deprecated
    @Override
    public BigDecimal getBigDecimal(int column, int scale) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.getBigDecimal");
    }

    @Override
    public Time getTime(int column) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.getTime");
    }

    @Override
    public InputStream getAsciiStream(int column) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.getAsciiStream");
    }

    @Deprecated
    @Override
    public InputStream getUnicodeStream(int column) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.getUnicodeStream");
    }

    @Override
    public InputStream getBinaryStream(int column) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.getBinaryStream");
    }

    @Deprecated
    @Override
    public BigDecimal getBigDecimal(String label, int scale) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.getBigDecimal");
    }

    @Override
    public Time getTime(String label) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.getTime");
    }

    @Override
    public InputStream getAsciiStream(String label) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.getAsciiStream");
    }

    @Deprecated
    @Override
    public InputStream getUnicodeStream(String label) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.getUnicodeStream");
    }

    @Override
    public InputStream getBinaryStream(String label) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.getBinaryStream");
    }

    @Override
    public String getCursorName() throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.getCursorName");
    }

    @Override
    public Reader getCharacterStream(int column) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.getCharacterStream");
    }

    @Override
    public Reader getCharacterStream(String label) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.getCharacterStream");
    }

    @Override
    public boolean isBeforeFirst() throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.isBeforeFirst");
    }

    @Override
    public boolean isAfterLast() throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.isAfterLast");
    }

    @Override
    public boolean isFirst() throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.isFirst");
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
    public void setFetchDirection(int value) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.setFetchDirection");
    }

    @Override
    public void setFetchSize(int value) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.setFetchSize");
    }

    @Override
    public int getFetchSize() throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.getFetchSize");
    }

    @Override
    public Object getObject(int column, Map<String, Class<?>> types) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.getObject");
    }

    @Override
    public Ref getRef(int column) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.getRef");
    }

    @Override
    public Blob getBlob(int column) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.getBlob");
    }

    @Override
    public Clob getClob(int column) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.getClob");
    }

    @Override
    public Array getArray(int column) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.getArray");
    }

    @Override
    public Object getObject(String label, Map<String, Class<?>> types) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.getObject");
    }

    @Override
    public Ref getRef(String label) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.getRef");
    }

    @Override
    public Blob getBlob(String label) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.getBlob");
    }

    @Override
    public Clob getClob(String label) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.getClob");
    }

    @Override
    public Array getArray(String label) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.getArray");
    }

    @Override
    public Date getDate(int column, Calendar calendar) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.getDate");
    }

    @Override
    public Date getDate(String label, Calendar calendar) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.getDate");
    }

    @Override
    public Time getTime(int column, Calendar calendar) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.getTime");
    }

    @Override
    public Time getTime(String label, Calendar calendar) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.getTime");
    }

    @Override
    public Timestamp getTimestamp(int column, Calendar calendar) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.getTimestamp");
    }

    @Override
    public Timestamp getTimestamp(String label, Calendar calendar) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.getTimestamp");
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
    public int getHoldability() throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.getHoldability");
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

    @Override
    public String getNString(int column) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.getNString");
    }

    @Override
    public String getNString(String label) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.getNString");
    }

    @Override
    public Reader getNCharacterStream(int column) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.getNCharacterStream");
    }

    @Override
    public Reader getNCharacterStream(String label) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.getNCharacterStream");
    }
}
