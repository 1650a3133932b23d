package dev.sinter.jdbc;

import java.io.InputStream;
import java.io.Reader;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.net.URL;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.NClob;
import java.sql.PreparedStatement;
import java.sql.Ref;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLType;
import java.sql.SQLXML;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.util.Calendar;
import org.jspecify.annotations.Nullable;

/** The setters of a prepared statement, in terms of one. */
abstract class PlainSetters extends SinterStatement implements PreparedStatement {
    PlainSetters(SinterConnection connection) {
        super(connection);
    }

    /** Gives a parameter, counted from 1, a value as {@link ParameterObjects} makes them. */
    abstract void bind(int index, @Nullable Object value) throws SQLException;

    @Override
    public final void setBoolean(int index, boolean value) throws SQLException {
        bind(index, value);
    }

    @Override
    public final void setByte(int index, byte value) throws SQLException {
        bind(index, value);
    }

    @Override
    public final void setShort(int index, short value) throws SQLException {
        bind(index, value);
    }

    @Override
    public final void setInt(int index, int value) throws SQLException {
        bind(index, value);
    }

    @Override
    public final void setLong(int index, long value) throws SQLException {
        bind(index, value);
    }

    @Override
    public final void setFloat(int index, float value) throws SQLException {
        bind(index, value);
    }

    @Override
    public final void setDouble(int index, double value) throws SQLException {
        bind(index, value);
    }

    @Override
    public final void setBigDecimal(int index, @Nullable BigDecimal value) throws SQLException {
        bind(index, value);
    }

    @Override
    public final void setString(int index, @Nullable String value) throws SQLException {
        bind(index, value);
    }

    @Override
    public final void setNString(int index, @Nullable String value) throws SQLException {
        bind(index, value);
    }

    /** The NULL has no type, so it fits wherever it stands, whatever type a framework guessed. */
    @Override
    public final void setNull(int index, int sqlType) throws SQLException {
        bind(index, null);
    }

    @Override
    public final void setNull(int index, int sqlType, @Nullable String typeName) throws SQLException {
        bind(index, null);
    }

    @Override
    public final void setBytes(int index, byte @Nullable [] value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public final void setDate(int index, @Nullable Date value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public final void setTime(int index, @Nullable Time value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public final void setTimestamp(int index, @Nullable Timestamp value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public final void setArray(int index, @Nullable Array value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public final void setBlob(int index, @Nullable Blob value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public final void setClob(int index, @Nullable Clob value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public final void setNClob(int index, @Nullable NClob value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public final void setURL(int index, @Nullable URL value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public final void setDate(int index, @Nullable Date value, @Nullable Calendar calendar) throws SQLException {
        bind(
                index,
                value == null || calendar == null
                        ? ParameterObjects.of(value)
                        : ParameterObjects.inCalendar(value, calendar));
    }

    @Override
    public final void setTime(int index, @Nullable Time value, @Nullable Calendar calendar) throws SQLException {
        setObject(index, value);
    }

    @Override
    public final void setTimestamp(int index, @Nullable Timestamp value, @Nullable Calendar calendar)
            throws SQLException {
        bind(
                index,
                value == null || calendar == null
                        ? ParameterObjects.of(value)
                        : ParameterObjects.inCalendar(value, calendar));
    }

    @Override
    public final void setObject(int index, @Nullable Object value) throws SQLException {
        bind(index, ParameterObjects.of(value));
    }

    @Override
    public final void setObject(int index, @Nullable Object value, int sqlType) throws SQLException {
        bind(
                index,
                ParameterObjects.as(
                        value, sqlType, connection.session().settings().timeZone()));
    }

    @Override
    public final void setObject(int index, @Nullable Object value, int sqlType, int scaleOrLength) throws SQLException {
        if (value instanceof InputStream bytes) {
            setBinaryStream(index, bytes, scaleOrLength);
        } else if (value instanceof Reader text) {
            setCharacterStream(index, text, scaleOrLength);
        } else {
            Object converted = ParameterObjects.as(
                    value, sqlType, connection.session().settings().timeZone());
            boolean scaled = sqlType == Types.DECIMAL || sqlType == Types.NUMERIC;
            bind(
                    index,
                    scaled && converted instanceof BigDecimal number
                            ? ParameterObjects.checkSize(number).setScale(scaleOrLength, RoundingMode.HALF_UP)
                            : converted);
        }
    }

    @Override
    public final void setObject(int index, @Nullable Object value, SQLType type) throws SQLException {
        setObject(index, value, type.getVendorTypeNumber());
    }

    @Override
    public final void setObject(int index, @Nullable Object value, SQLType type, int scaleOrLength)
            throws SQLException {
        setObject(index, value, type.getVendorTypeNumber(), scaleOrLength);
    }

    @Override
    public final void setBinaryStream(int index, @Nullable InputStream stream) throws SQLException {
        bind(index, stream == null ? null : Streams.bytes(stream, Streams.TO_THE_END));
    }

    @Override
    public final void setBinaryStream(int index, @Nullable InputStream stream, int length) throws SQLException {
        bind(index, stream == null ? null : Streams.bytes(stream, length));
    }

    @Override
    public final void setBinaryStream(int index, @Nullable InputStream stream, long length) throws SQLException {
        bind(index, stream == null ? null : Streams.bytes(stream, length));
    }

    @Override
    public final void setBlob(int index, @Nullable InputStream stream) throws SQLException {
        bind(index, stream == null ? null : Streams.bytes(stream, Streams.TO_THE_END));
    }

    @Override
    public final void setBlob(int index, @Nullable InputStream stream, long length) throws SQLException {
        bind(index, stream == null ? null : Streams.bytes(stream, length));
    }

    @Override
    public final void setAsciiStream(int index, @Nullable InputStream stream) throws SQLException {
        bind(index, stream == null ? null : Streams.ascii(stream, Streams.TO_THE_END));
    }

    @Override
    public final void setAsciiStream(int index, @Nullable InputStream stream, int length) throws SQLException {
        bind(index, stream == null ? null : Streams.ascii(stream, length));
    }

    @Override
    public final void setAsciiStream(int index, @Nullable InputStream stream, long length) throws SQLException {
        bind(index, stream == null ? null : Streams.ascii(stream, length));
    }

    @Override
    public final void setCharacterStream(int index, @Nullable Reader stream) throws SQLException {
        bind(index, stream == null ? null : Streams.text(stream, Streams.TO_THE_END));
    }

    @Override
    public final void setCharacterStream(int index, @Nullable Reader stream, int length) throws SQLException {
        bind(index, stream == null ? null : Streams.text(stream, length));
    }

    @Override
    public final void setCharacterStream(int index, @Nullable Reader stream, long length) throws SQLException {
        bind(index, stream == null ? null : Streams.text(stream, length));
    }

    @Override
    public final void setNCharacterStream(int index, @Nullable Reader stream) throws SQLException {
        bind(index, stream == null ? null : Streams.text(stream, Streams.TO_THE_END));
    }

    @Override
    public final void setNCharacterStream(int index, @Nullable Reader stream, long length) throws SQLException {
        bind(index, stream == null ? null : Streams.text(stream, length));
    }

    @Override
    public final void setClob(int index, @Nullable Reader stream) throws SQLException {
        bind(index, stream == null ? null : Streams.text(stream, Streams.TO_THE_END));
    }

    @Override
    public final void setClob(int index, @Nullable Reader stream, long length) throws SQLException {
        bind(index, stream == null ? null : Streams.text(stream, length));
    }

    @Override
    public final void setNClob(int index, @Nullable Reader stream) throws SQLException {
        bind(index, stream == null ? null : Streams.text(stream, Streams.TO_THE_END));
    }

    @Override
    public final void setNClob(int index, @Nullable Reader stream, long length) throws SQLException {
        bind(index, stream == null ? null : Streams.text(stream, length));
    }

    @Override
    public final void setRef(int index, Ref value) throws SQLException {
        throw JdbcErrors.unsupported("PreparedStatement.setRef");
    }

    @Override
    public final void setRowId(int index, RowId value) throws SQLException {
        throw JdbcErrors.unsupported("PreparedStatement.setRowId");
    }

    @Override
    public final void setSQLXML(int index, SQLXML value) throws SQLException {
        throw JdbcErrors.unsupported("PreparedStatement.setSQLXML");
    }

    @Deprecated
    @Override
    public final void setUnicodeStream(int index, InputStream stream, int length) throws SQLException {
        throw JdbcErrors.unsupported("PreparedStatement.setUnicodeStream");
    }
}
