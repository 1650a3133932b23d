package dev.sinter.jdbc;

import java.io.InputStream;
import java.io.Reader;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.NClob;
import java.sql.Ref;
import java.sql.ResultSet;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLXML;
import java.sql.Time;
import java.sql.Timestamp;

/** Refuses every method that changes a result. */
abstract class ReadOnlyResultSet extends PlainWrapper implements ResultSet {
    @Override
    public boolean rowUpdated() throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.rowUpdated");
    }

    @Override
    public boolean rowInserted() throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.rowInserted");
    }

    @Override
    public boolean rowDeleted() throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.rowDeleted");
    }

    @Override
    public void updateNull(int column) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateNull");
    }

    @Override
    public void updateBoolean(int column, boolean value) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateBoolean");
    }

    @Override
    public void updateByte(int column, byte value) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateByte");
    }

    @Override
    public void updateShort(int column, short value) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateShort");
    }

    @Override
    public void updateInt(int column, int value) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateInt");
    }

    @Override
    public void updateLong(int column, long value) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateLong");
    }

    @Override
    public void updateFloat(int column, float value) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateFloat");
    }

    @Override
    public void updateDouble(int column, double value) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateDouble");
    }

    @Override
    public void updateBigDecimal(int column, BigDecimal value) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateBigDecimal");
    }

    @Override
    public void updateString(int column, String value) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateString");
    }

    @Override
    public void updateBytes(int column, byte[] value) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateBytes");
    }

    @Override
    public void updateDate(int column, Date value) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateDate");
    }

    @Override
    public void updateTime(int column, Time value) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateTime");
    }

    @Override
    public void updateTimestamp(int column, Timestamp value) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateTimestamp");
    }

    @Override
    public void updateAsciiStream(int column, InputStream value, int length) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateAsciiStream");
    }

    @Override
    public void updateBinaryStream(int column, InputStream value, int length) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateBinaryStream");
    }

    @Override
    public void updateCharacterStream(int column, Reader value, int length) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateCharacterStream");
    }

    @Override
    public void updateObject(int column, Object value, int scale) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateObject");
    }

    @Override
    public void updateObject(int column, Object value) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateObject");
    }

    @Override
    public void updateNull(String label) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateNull");
    }

    @Override
    public void updateBoolean(String label, boolean value) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateBoolean");
    }

    @Override
    public void updateByte(String label, byte value) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateByte");
    }

    @Override
    public void updateShort(String label, short value) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateShort");
    }

    @Override
    public void updateInt(String label, int value) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateInt");
    }

    @Override
    public void updateLong(String label, long value) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateLong");
    }

    @Override
    public void updateFloat(String label, float value) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateFloat");
    }

    @Override
    public void updateDouble(String label, double value) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateDouble");
    }

    @Override
    public void updateBigDecimal(String label, BigDecimal value) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateBigDecimal");
    }

    @Override
    public void updateString(String label, String value) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateString");
    }

    @Override
    public void updateBytes(String label, byte[] value) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateBytes");
    }

    @Override
    public void updateDate(String label, Date value) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateDate");
    }

    @Override
    public void updateTime(String label, Time value) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateTime");
    }

    @Override
    public void updateTimestamp(String label, Timestamp value) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateTimestamp");
    }

    @Override
    public void updateAsciiStream(String label, InputStream value, int length) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateAsciiStream");
    }

    @Override
    public void updateBinaryStream(String label, InputStream value, int length) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateBinaryStream");
    }

    @Override
    public void updateCharacterStream(String label, Reader value, int length) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateCharacterStream");
    }

    @Override
    public void updateObject(String label, Object value, int scale) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateObject");
    }

    @Override
    public void updateObject(String label, Object value) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateObject");
    }

    @Override
    public void insertRow() throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.insertRow");
    }

    @Override
    public void updateRow() throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateRow");
    }

    @Override
    public void deleteRow() throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.deleteRow");
    }

    @Override
    public void refreshRow() throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.refreshRow");
    }

    @Override
    public void cancelRowUpdates() throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.cancelRowUpdates");
    }

    @Override
    public void moveToInsertRow() throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.moveToInsertRow");
    }

    @Override
    public void moveToCurrentRow() throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.moveToCurrentRow");
    }

    @Override
    public void updateRef(int column, Ref value) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateRef");
    }

    @Override
    public void updateRef(String label, Ref value) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateRef");
    }

    @Override
    public void updateBlob(int column, Blob value) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateBlob");
    }

    @Override
    public void updateBlob(String label, Blob value) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateBlob");
    }

    @Override
    public void updateClob(int column, Clob value) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateClob");
    }

    @Override
    public void updateClob(String label, Clob value) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateClob");
    }

    @Override
    public void updateArray(int column, Array value) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateArray");
    }

    @Override
    public void updateArray(String label, Array value) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateArray");
    }

    @Override
    public void updateRowId(int column, RowId value) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateRowId");
    }

    @Override
    public void updateRowId(String label, RowId value) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateRowId");
    }

    @Override
    public void updateNString(int column, String value) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateNString");
    }

    @Override
    public void updateNString(String label, String value) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateNString");
    }

    @Override
    public void updateNClob(int column, NClob value) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateNClob");
    }

    @Override
    public void updateNClob(String label, NClob value) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateNClob");
    }

    @Override
    public void updateSQLXML(int column, SQLXML value) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateSQLXML");
    }

    @Override
    public void updateSQLXML(String label, SQLXML value) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateSQLXML");
    }

    @Override
    public void updateNCharacterStream(int column, Reader value, long length) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateNCharacterStream");
    }

    @Override
    public void updateNCharacterStream(String label, Reader value, long length) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateNCharacterStream");
    }

    @Override
    public void updateAsciiStream(int column, InputStream value, long length) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateAsciiStream");
    }

    @Override
    public void updateBinaryStream(int column, InputStream value, long length) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateBinaryStream");
    }

    @Override
    public void updateCharacterStream(int column, Reader value, long length) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateCharacterStream");
    }

    @Override
    public void updateAsciiStream(String label, InputStream value, long length) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateAsciiStream");
    }

    @Override
    public void updateBinaryStream(String label, InputStream value, long length) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateBinaryStream");
    }

    @Override
    public void updateCharacterStream(String label, Reader value, long length) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateCharacterStream");
    }

    @Override
    public void updateBlob(int column, InputStream value, long length) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateBlob");
    }

    @Override
    public void updateBlob(String label, InputStream value, long length) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateBlob");
    }

    @Override
    public void updateClob(int column, Reader value, long length) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateClob");
    }

    @Override
    public void updateClob(String label, Reader value, long length) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateClob");
    }

    @Override
    public void updateNClob(int column, Reader value, long length) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateNClob");
    }

    @Override
    public void updateNClob(String label, Reader value, long length) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateNClob");
    }

    @Override
    public void updateNCharacterStream(int column, Reader value) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateNCharacterStream");
    }

    @Override
    public void updateNCharacterStream(String label, Reader value) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateNCharacterStream");
    }

    @Override
    public void updateAsciiStream(int column, InputStream value) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateAsciiStream");
    }

    @Override
    public void updateBinaryStream(int column, InputStream value) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateBinaryStream");
    }

    @Override
    public void updateCharacterStream(int column, Reader value) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateCharacterStream");
    }

    @Override
    public void updateAsciiStream(String label, InputStream value) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateAsciiStream");
    }

    @Override
    public void updateBinaryStream(String label, InputStream value) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateBinaryStream");
    }

    @Override
    public void updateCharacterStream(String label, Reader value) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateCharacterStream");
    }

    @Override
    public void updateBlob(int column, InputStream value) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateBlob");
    }

    @Override
    public void updateBlob(String label, InputStream value) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateBlob");
    }

    @Override
    public void updateClob(int column, Reader value) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateClob");
    }

    @Override
    public void updateClob(String label, Reader value) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateClob");
    }

    @Override
    public void updateNClob(int column, Reader value) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateNClob");
    }

    @Override
    public void updateNClob(String label, Reader value) throws SQLException {
        throw JdbcErrors.unsupported("ResultSet.updateNClob");
    }
}
