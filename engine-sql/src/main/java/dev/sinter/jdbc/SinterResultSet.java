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
import org.jspecify.annotations.Nullable;

/** A query's rows, read straight from its batches as it runs. */
final class SinterResultSet extends LabelledResultSet {
    private final Statement statement;
    private final RowCursor rows;
    private final Execution execution;
    private final SinterResultSetMetaData columns;
    private volatile boolean closed;
    private boolean onRow;
    private boolean wasNull;
    private long rowNumber;

    SinterResultSet(Statement statement, RowCursor rows, Execution execution) {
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
            onRow = rows.next();
            rowNumber++;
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
        return getObject(column, JdbcType.of(checkReadable(column)).javaClass());
    }

    @Override
    public <T> @Nullable T getObject(int column, Class<T> type) throws SQLException {
        if (type == String.class) {
            return type.cast(getString(column));
        }
        DataType sqlType = checkReadable(column);
        Object value = JavaValues.of(read(column), sqlType);
        return value == null ? null : Conversions.convert(value, type, rows.zone());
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
    public Statement getStatement() throws SQLException {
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
    public void clearWarnings() throws SQLException {
        checkOpen();
    }

    @Override
    public boolean isClosed() {
        return closed;
    }

    @Override
    public void close() {
        closed = true;
        execution.finish();
        rows.close();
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
        if (closed) {
            throw JdbcErrors.of("24000", "The result set is closed");
        }
    }
}
