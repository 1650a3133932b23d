package dev.sinter.jdbc;

import dev.sinter.SinterException;
import dev.sinter.result.JavaValues;
import dev.sinter.result.RowCursor;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.Value;
import java.math.BigDecimal;
import java.sql.Date;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.sql.Timestamp;
import java.util.List;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/** A query's rows, read straight from its batches as it runs. */
final class SinterResultSet extends DerivedGetters {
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

    @Override
    <T> @Nullable T getInZone(int column, Class<T> type, TimeZone zone) throws SQLException {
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
}
