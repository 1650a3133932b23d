package dev.sinter.jdbc;

import dev.sinter.SinterException;
import dev.sinter.result.JavaValues;
import dev.sinter.result.RowCursor;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.Value;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.NClob;
import java.sql.Ref;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.SQLXML;
import java.sql.Statement;
import java.sql.Time;
import java.sql.Timestamp;
import java.util.Calendar;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import javax.sql.rowset.serial.SerialBlob;
import javax.sql.rowset.serial.SerialClob;
import org.jspecify.annotations.Nullable;

/** A query's rows, read straight from its batches as it runs. */
final class SinterResultSet extends PlainWrapper implements ResultSet {

    private final SinterConnection connection;
    private final @Nullable SinterStatement statement;
    private final RowCursor rows;
    private final StatementRun execution;
    private final SinterResultSetMetaData columns;
    private final long maxRows;
    private volatile boolean closed;
    private boolean onRow;
    private boolean wasNull;
    private boolean ended;
    private long rowNumber;
    private int fetchSize;

    /** The statement is null for a listing of metadata. */
    SinterResultSet(
            SinterConnection connection, @Nullable SinterStatement statement, RowCursor rows, StatementRun execution) {
        this.connection = connection;
        this.maxRows = statement == null ? Long.MAX_VALUE : statement.rowLimit();
        this.fetchSize = statement == null ? 0 : statement.fetchSize();
        this.statement = statement;
        this.rows = rows;
        this.execution = execution;
        this.columns = new SinterResultSetMetaData(rows.schema());
    }

    @Override
    public boolean next() throws SQLException {
        checkOpen();
        onRow = false;
        try {
            if (rowNumber == maxRows) {
                rows.close();
            } else if (rows.next()) {
                onRow = true;
                rowNumber++;
            }
            ended = !onRow;
            return onRow;
        } catch (SinterException e) {
            throw JdbcErrors.from(e);
        } finally {
            if (!onRow) {
                execution.finish();
            }
        }
    }

    @Override
    public @Nullable String getString(int column) throws SQLException {
        checkReadable(column);
        try {
            String text = rows.text(column - 1);
            wasNull = text == null;
            return text;
        } catch (RuntimeException | OutOfMemoryError e) {
            throw JdbcErrors.from(e);
        }
    }

    @Override
    public boolean getBoolean(int column) throws SQLException {
        return Boolean.TRUE.equals(getObject(column, Boolean.class));
    }

    @Override
    public byte getByte(int column) throws SQLException {
        Byte number = getObject(column, Byte.class);
        return number == null ? 0 : number;
    }

    @Override
    public short getShort(int column) throws SQLException {
        Short number = getObject(column, Short.class);
        return number == null ? 0 : number;
    }

    @Override
    public int getInt(int column) throws SQLException {
        if (checkReadable(column) == AtomicType.INT) {
            Value value = read(column);
            return value.isNull ? 0 : (int) value.low;
        }
        Integer number = getObject(column, Integer.class);
        return number == null ? 0 : number;
    }

    @Override
    public long getLong(int column) throws SQLException {
        if (checkReadable(column).isIntegral()) {
            Value value = read(column);
            return value.isNull ? 0 : value.low;
        }
        Long number = getObject(column, Long.class);
        return number == null ? 0 : number;
    }

    @Override
    public float getFloat(int column) throws SQLException {
        Float number = getObject(column, Float.class);
        return number == null ? 0 : number;
    }

    @Override
    public double getDouble(int column) throws SQLException {
        if (checkReadable(column).isFloating()) {
            Value value = read(column);
            return value.isNull ? 0 : value.real;
        }
        Double number = getObject(column, Double.class);
        return number == null ? 0 : number;
    }

    @Override
    public @Nullable BigDecimal getBigDecimal(int column) throws SQLException {
        return getObject(column, BigDecimal.class);
    }

    @Override
    public byte @Nullable [] getBytes(int column) throws SQLException {
        return getObject(column, byte[].class);
    }

    @Override
    public @Nullable Date getDate(int column) throws SQLException {
        return getObject(column, Date.class);
    }

    @Override
    public @Nullable Timestamp getTimestamp(int column) throws SQLException {
        return getObject(column, Timestamp.class);
    }

    @Override
    public @Nullable Object getObject(int column) throws SQLException {
        return getObject(column, Object.class);
    }

    @Override
    public <T> @Nullable T getObject(int column, Class<T> type) throws SQLException {
        if (type == String.class) {
            return type.cast(getString(column));
        }
        DataType sqlType = checkReadable(column);
        if (type == null) {
            throw JdbcErrors.of("22004", "The class to read a column as is null");
        }
        Object value = JavaValues.of(read(column), sqlType);
        if (value == null) {
            return null;
        }
        if (type == Object.class) {
            return type.cast(JdbcObjects.of(value, sqlType, connection, rows.zone()));
        }
        if (value instanceof List<?>) {
            value = JdbcObjects.of(value, sqlType, connection, rows.zone());
            if (type.isArray() && value instanceof SinterArray array) {
                return type.cast(array.toArrayOf(type.getComponentType()));
            }
        }
        return Conversions.convert(value, type, rows.zone());
    }

    /** A column as a class, where a value without a time zone is read in the given one. */
    private <T> @Nullable T getInZone(int column, Class<T> type, TimeZone zone) throws SQLException {
        DataType sqlType = checkReadable(column);
        Object value = JavaValues.of(read(column), sqlType);
        return value == null ? null : Conversions.inZone(value, type, zone);
    }

    @Override
    public boolean wasNull() throws SQLException {
        checkOpen();
        return wasNull;
    }

    @Override
    public int findColumn(String label) throws SQLException {
        checkOpen();
        return columns.find(label);
    }

    @Override
    public ResultSetMetaData getMetaData() throws SQLException {
        checkOpen();
        return columns;
    }

    @Override
    public @Nullable Statement getStatement() throws SQLException {
        checkOpen();
        return statement;
    }

    @Override
    public int getType() throws SQLException {
        checkOpen();
        return TYPE_FORWARD_ONLY;
    }

    @Override
    public int getConcurrency() throws SQLException {
        checkOpen();
        return CONCUR_READ_ONLY;
    }

    @Override
    public int getFetchDirection() throws SQLException {
        checkOpen();
        return FETCH_FORWARD;
    }

    @Override
    public @Nullable SQLWarning getWarnings() throws SQLException {
        checkOpen();
        return null;
    }

    @Override
    public int getRow() throws SQLException {
        checkOpen();
        if (onRow && rowNumber > Integer.MAX_VALUE) {
            throw JdbcErrors.of("22003", "The row number " + rowNumber + " does not fit an int");
        }
        return onRow ? (int) rowNumber : 0;
    }

    @Override
    public boolean isBeforeFirst() throws SQLException {
        checkOpen();
        return rowNumber == 0 && rows.hasBufferedRow();
    }

    @Override
    public boolean isFirst() throws SQLException {
        checkOpen();
        return onRow && rowNumber == 1;
    }

    @Override
    public boolean isAfterLast() throws SQLException {
        checkOpen();
        return ended && rowNumber > 0;
    }

    @Override
    public void setFetchDirection(int direction) throws SQLException {
        checkOpen();
        JdbcErrors.requireForward(direction);
    }

    @Override
    public void setFetchSize(int count) throws SQLException {
        checkOpen();
        JdbcErrors.requireNotNegative(count, "fetch size");
        fetchSize = count;
    }

    @Override
    public int getFetchSize() throws SQLException {
        checkOpen();
        return fetchSize;
    }

    @Override
    public int getHoldability() throws SQLException {
        checkOpen();
        return HOLD_CURSORS_OVER_COMMIT;
    }

    @Override
    public void clearWarnings() throws SQLException {
        checkOpen();
    }

    @Override
    public boolean isClosed() {
        return closed || connection.isClosed();
    }

    @Override
    public void close() {
        closed = true;
        execution.finish();
        rows.close();
        if (statement != null) {
            statement.resultClosed(this);
        }
    }

    private Value read(int column) {
        Value value = rows.value(column - 1);
        wasNull = value.isNull;
        return value;
    }

    /** Checks that there is a current row and such a column, and returns the column's type. */
    private DataType checkReadable(int column) throws SQLException {
        checkOpen();
        if (!onRow) {
            throw JdbcErrors.of("24000", "There is no current row: read only after next() has returned true");
        }
        return columns.field(column).type();
    }

    private void checkOpen() throws SQLException {
        if (isClosed()) {
            throw JdbcErrors.of("24000", "The result set is closed");
        }
    }

    // ---- Streams, large objects and calendars, in terms of the plain getters ----

    @Override
    public @Nullable Time getTime(int column) throws SQLException {
        return getObject(column, Time.class);
    }

    @Override
    public @Nullable Date getDate(int column, @Nullable Calendar calendar) throws SQLException {
        return calendar == null ? getDate(column) : getInZone(column, Date.class, calendar.getTimeZone());
    }

    @Override
    public @Nullable Time getTime(int column, @Nullable Calendar calendar) throws SQLException {
        return calendar == null ? getTime(column) : getInZone(column, Time.class, calendar.getTimeZone());
    }

    @Override
    public @Nullable Timestamp getTimestamp(int column, @Nullable Calendar calendar) throws SQLException {
        return calendar == null ? getTimestamp(column) : getInZone(column, Timestamp.class, calendar.getTimeZone());
    }

    @Override
    public @Nullable InputStream getAsciiStream(int column) throws SQLException {
        String text = getString(column);
        if (text != null && !StandardCharsets.US_ASCII.newEncoder().canEncode(text)) {
            throw JdbcErrors.of("22021", "The text is not ASCII: use getCharacterStream");
        }
        return text == null ? null : new ByteArrayInputStream(text.getBytes(StandardCharsets.US_ASCII));
    }

    @Override
    public @Nullable InputStream getBinaryStream(int column) throws SQLException {
        byte[] bytes = getBytes(column);
        return bytes == null ? null : new ByteArrayInputStream(bytes);
    }

    @Override
    public @Nullable Reader getCharacterStream(int column) throws SQLException {
        String text = getString(column);
        return text == null ? null : new StringReader(text);
    }

    @Override
    public @Nullable Reader getNCharacterStream(int column) throws SQLException {
        return getCharacterStream(column);
    }

    @Override
    public @Nullable String getNString(int column) throws SQLException {
        return getString(column);
    }

    @Override
    public @Nullable Blob getBlob(int column) throws SQLException {
        byte[] bytes = getBytes(column);
        return bytes == null ? null : new SerialBlob(bytes);
    }

    @Override
    public @Nullable Clob getClob(int column) throws SQLException {
        String text = getString(column);
        return text == null ? null : new SerialClob(text.toCharArray());
    }

    @Override
    public @Nullable Array getArray(int column) throws SQLException {
        return getObject(column, Array.class);
    }

    @Override
    public @Nullable Object getObject(int column, @Nullable Map<String, Class<?>> types) throws SQLException {
        JdbcErrors.requireNoTypeMap(types);
        return getObject(column);
    }

    @Deprecated
    @Override
    public @Nullable BigDecimal getBigDecimal(int column, int scale) throws SQLException {
        BigDecimal number = getBigDecimal(column);
        return number == null ? null : number.setScale(scale, RoundingMode.HALF_UP);
    }

    // ---- Getters by label, in terms of those by position ----

    @Override
    public @Nullable String getString(String label) throws SQLException {
        return getString(findColumn(label));
    }

    @Override
    public boolean getBoolean(String label) throws SQLException {
        return getBoolean(findColumn(label));
    }

    @Override
    public byte getByte(String label) throws SQLException {
        return getByte(findColumn(label));
    }

    @Override
    public short getShort(String label) throws SQLException {
        return getShort(findColumn(label));
    }

    @Override
    public int getInt(String label) throws SQLException {
        return getInt(findColumn(label));
    }

    @Override
    public long getLong(String label) throws SQLException {
        return getLong(findColumn(label));
    }

    @Override
    public float getFloat(String label) throws SQLException {
        return getFloat(findColumn(label));
    }

    @Override
    public double getDouble(String label) throws SQLException {
        return getDouble(findColumn(label));
    }

    @Override
    public @Nullable BigDecimal getBigDecimal(String label) throws SQLException {
        return getBigDecimal(findColumn(label));
    }

    @Override
    public byte @Nullable [] getBytes(String label) throws SQLException {
        return getBytes(findColumn(label));
    }

    @Override
    public @Nullable Date getDate(String label) throws SQLException {
        return getDate(findColumn(label));
    }

    @Override
    public @Nullable Timestamp getTimestamp(String label) throws SQLException {
        return getTimestamp(findColumn(label));
    }

    @Override
    public @Nullable Object getObject(String label) throws SQLException {
        return getObject(findColumn(label));
    }

    @Override
    public <T> @Nullable T getObject(String label, Class<T> type) throws SQLException {
        return getObject(findColumn(label), type);
    }

    @Override
    public @Nullable Time getTime(String label) throws SQLException {
        return getTime(findColumn(label));
    }

    @Override
    public @Nullable InputStream getAsciiStream(String label) throws SQLException {
        return getAsciiStream(findColumn(label));
    }

    @Override
    public @Nullable InputStream getBinaryStream(String label) throws SQLException {
        return getBinaryStream(findColumn(label));
    }

    @Override
    public @Nullable Reader getCharacterStream(String label) throws SQLException {
        return getCharacterStream(findColumn(label));
    }

    @Override
    public @Nullable Reader getNCharacterStream(String label) throws SQLException {
        return getNCharacterStream(findColumn(label));
    }

    @Override
    public @Nullable String getNString(String label) throws SQLException {
        return getNString(findColumn(label));
    }

    @Override
    public @Nullable Blob getBlob(String label) throws SQLException {
        return getBlob(findColumn(label));
    }

    @Override
    public @Nullable Clob getClob(String label) throws SQLException {
        return getClob(findColumn(label));
    }

    @Override
    public @Nullable Array getArray(String label) throws SQLException {
        return getArray(findColumn(label));
    }

    @Override
    public @Nullable Object getObject(String label, Map<String, Class<?>> types) throws SQLException {
        return getObject(findColumn(label), types);
    }

    @Deprecated
    @Override
    public @Nullable BigDecimal getBigDecimal(String label, int scale) throws SQLException {
        return getBigDecimal(findColumn(label), scale);
    }

    @Override
    public @Nullable Date getDate(String label, @Nullable Calendar calendar) throws SQLException {
        return getDate(findColumn(label), calendar);
    }

    @Override
    public @Nullable Time getTime(String label, @Nullable Calendar calendar) throws SQLException {
        return getTime(findColumn(label), calendar);
    }

    @Override
    public @Nullable Timestamp getTimestamp(String label, @Nullable Calendar calendar) throws SQLException {
        return getTimestamp(findColumn(label), calendar);
    }

    // ---- Refused: scrolling, and the getters that the driver lacks ----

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

    // ---- Refused: every change of a result ----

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
