package dev.sinter.jdbc;

import dev.sinter.SinterException;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.expression.OpenParameter;
import dev.sinter.expression.ParameterUse;
import dev.sinter.memory.MemoryTracker;
import dev.sinter.parser.ParameterValues;
import dev.sinter.parser.ParsedStatement;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.result.RowCursor;
import dev.sinter.session.DryRun;
import dev.sinter.session.PreparedQuery;
import dev.sinter.session.RowInsert;
import dev.sinter.session.SessionState;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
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
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.Ref;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLType;
import java.sql.SQLXML;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Calendar;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A statement that is parsed once, and as a rule analyzed once. Each run is planned for its values and the tables as
 * they are then.
 */
final class SinterPreparedStatement extends SinterStatement implements PreparedStatement {
    private static final Object UNSET = new Object();

    private final @Nullable Object[] values;
    private final List<@Nullable Object[]> queued = new ArrayList<>();
    private final MemoryTracker batchMemory = new MemoryTracker("the batch", Long.MAX_VALUE);
    private @Nullable InsertBatch gathered;
    private PreparedQuery prepared;

    SinterPreparedStatement(SinterConnection connection, ParsedStatement parsed) {
        super(connection);
        prepared = new PreparedQuery(connection.session(), parsed);
        values = new Object[parsed.parameterCount()];
        Arrays.fill(values, UNSET);
    }

    /** The statement as its references to keys spell it now. */
    private PreparedQuery current() {
        SessionState session = connection.session();
        if (prepared.statement().isStaleUnder(session.keys())) {
            prepared = new PreparedQuery(
                    session,
                    session.prepare(Objects.requireNonNull(
                            prepared.statement().provenance().text())));
        }
        return prepared;
    }

    /** Gives a parameter, counted from 1, a value as {@link ParameterObjects} makes them. */
    private void bind(int index, @Nullable Object value) throws SQLException {
        checkOpen();
        SinterParameterMetaData.checkIndex(index, values.length);
        values[index - 1] = value;
    }

    @Override
    public void clearParameters() throws SQLException {
        checkOpen();
        Arrays.fill(values, UNSET);
    }

    @Override
    public boolean execute() throws SQLException {
        return run(Wanted.EITHER) != null;
    }

    @Override
    public ResultSet executeQuery() throws SQLException {
        return Objects.requireNonNull(run(Wanted.ROWS));
    }

    @Override
    public int executeUpdate() throws SQLException {
        run(Wanted.COUNT);
        return getUpdateCount();
    }

    @Override
    public long executeLargeUpdate() throws SQLException {
        run(Wanted.COUNT);
        return getLargeUpdateCount();
    }

    @Override
    public void addBatch() throws SQLException {
        checkComplete();
        if (gathered == null && queued.isEmpty()) {
            gathered = newInsertBatch();
        }
        if (gathered != null) {
            gathered.add(values);
        } else {
            try {
                // A boxed value takes several times what it does in a vector.
                batchMemory.add(3 * InsertBatch.bytesOf(values));
            } catch (SinterException e) {
                throw JdbcErrors.from(e);
            }
            queued.add(values.clone());
        }
    }

    @Override
    public void clearBatch() throws SQLException {
        checkOpen();
        queued.clear();
        gathered = null;
        batchMemory.close();
    }

    @Override
    public long[] executeLargeBatch() throws SQLException {
        InsertBatch rows = gathered;
        List<@Nullable Object[]> entries = List.copyOf(queued);
        clearBatch();
        if (rows == null) {
            return runEach(
                    entries.size(),
                    (entry, cancellation) -> update(current(), arguments(entries.get(entry)), cancellation));
        }
        long[] counts = new long[rows.size()];
        StatementRun started = begin();
        try {
            connection.admit(rows.statement());
            rows.insert(started.cancellation());
        } catch (SQLException | RuntimeException | OutOfMemoryError e) {
            Arrays.fill(counts, EXECUTE_FAILED);
            throw JdbcErrors.ofBatch(JdbcErrors.from(e), counts);
        } finally {
            started.finish();
        }
        Arrays.fill(counts, 1);
        return counts;
    }

    /** Null for a statement that is no query, or whose columns depend on values that it does not have yet. */
    @Override
    public @Nullable ResultSetMetaData getMetaData() throws SQLException {
        ResultSet current = getResultSet();
        if (current != null && !current.isClosed()) {
            return current.getMetaData();
        }
        try {
            ParsedStatement parsed = current().statement();
            if (parsed.kind() != ParsedStatement.Kind.QUERY && parsed.kind() != ParsedStatement.Kind.INSPECTION) {
                return null;
            }
            LogicalPlan plan = connection.session().columnsOf(parsed, described(new DataType[values.length]));
            return new SinterResultSetMetaData(RowCursor.schemaOf(plan));
        } catch (SinterException e) {
            requireCausedByUnsetValues(e);
            return null;
        }
    }

    @Override
    public ParameterMetaData getParameterMetaData() throws SQLException {
        checkOpen();
        return new SinterParameterMetaData(this::parameterTypes, values.length);
    }

    @Override
    void checkTakesText() throws SQLException {
        throw JdbcErrors.of("HY010", "A prepared statement runs only its own SQL: use a Statement for other text");
    }

    @Override
    public void close() {
        super.close();
        batchMemory.close();
        gathered = null;
    }

    private @Nullable ResultSet run(Wanted wanted) throws SQLException {
        checkComplete();
        return run(this::current, () -> arguments(values), wanted);
    }

    private @Nullable InsertBatch newInsertBatch() throws SQLException {
        try {
            RowInsert insert = RowInsert.of(connection.session(), current().statement());
            return insert == null ? null : new InsertBatch(insert, values.length, batchMemory);
        } catch (RuntimeException | StackOverflowError e) {
            throw JdbcErrors.from(e);
        }
    }

    private static ParameterValues arguments(@Nullable Object[] given) {
        List<Expression> arguments = new ArrayList<>(given.length);
        for (Object value : given) {
            Given argument = new Given(value);
            arguments.add(
                    ArgumentTypes.isOpen(value)
                            ? new OpenParameter(argument)
                            : argument.valueFor(ParameterUse.UNKNOWN));
        }
        return ParameterValues.of(arguments);
    }

    private record Given(@Nullable Object value) implements OpenParameter.Binding {
        @Override
        public Literal valueFor(ParameterUse use) {
            return ArgumentTypes.literal(CalendarValue.settle(value, use), use);
        }
    }

    /** Arguments with stand-ins for the values that are not set. They note the types that analysis finds for them. */
    private ParameterValues described(@Nullable DataType[] types) {
        List<Expression> arguments = new ArrayList<>();
        for (int i = 0; i < values.length; i++) {
            int position = i;
            Object value = values[i];
            arguments.add(new OpenParameter(use -> {
                DataType type = use.type();
                if (type != null) {
                    types[position] = type;
                }
                return value == UNSET ? standIn(type) : new Given(value).valueFor(use);
            }));
        }
        return ParameterValues.of(arguments);
    }

    /** LIMIT refuses NULL. */
    private static Literal standIn(@Nullable DataType type) {
        return type == AtomicType.INT ? Literal.of(1) : Literal.nullOf(type == null ? AtomicType.NULL : type);
    }

    private @Nullable DataType[] parameterTypes() throws SQLException {
        @Nullable DataType[] types = new DataType[values.length];
        try {
            DryRun.analyze(connection.session(), current().statement(), described(types));
        } catch (RuntimeException | StackOverflowError e) {
            requireCausedByUnsetValues(SinterException.from(e));
        }
        return types;
    }

    /** A statement such as {@code SELECT * FROM range(?)} can be described only in part before it has its values. */
    private void requireCausedByUnsetValues(SinterException failure) throws SQLException {
        boolean namesNothing = List.of("42P01", "42703", "42883").contains(failure.sqlState());
        if (namesNothing || !Arrays.asList(values).contains(UNSET)) {
            throw JdbcErrors.from(failure);
        }
    }

    private void checkComplete() throws SQLException {
        checkOpen();
        for (int i = 0; i < values.length; i++) {
            if (values[i] == UNSET) {
                throw JdbcErrors.of("07001", "The parameter " + (i + 1) + " of " + values.length + " has no value");
            }
        }
    }

    // ---- The setters, in terms of bind ----

    @Override
    public void setBoolean(int index, boolean value) throws SQLException {
        bind(index, value);
    }

    @Override
    public void setByte(int index, byte value) throws SQLException {
        bind(index, value);
    }

    @Override
    public void setShort(int index, short value) throws SQLException {
        bind(index, value);
    }

    @Override
    public void setInt(int index, int value) throws SQLException {
        bind(index, value);
    }

    @Override
    public void setLong(int index, long value) throws SQLException {
        bind(index, value);
    }

    @Override
    public void setFloat(int index, float value) throws SQLException {
        bind(index, value);
    }

    @Override
    public void setDouble(int index, double value) throws SQLException {
        bind(index, value);
    }

    @Override
    public void setBigDecimal(int index, @Nullable BigDecimal value) throws SQLException {
        bind(index, value);
    }

    @Override
    public void setString(int index, @Nullable String value) throws SQLException {
        bind(index, value);
    }

    @Override
    public void setNString(int index, @Nullable String value) throws SQLException {
        bind(index, value);
    }

    /** The NULL has no type, so it fits wherever it stands, whatever type a framework guessed. */
    @Override
    public void setNull(int index, int sqlType) throws SQLException {
        bind(index, null);
    }

    @Override
    public void setNull(int index, int sqlType, @Nullable String typeName) throws SQLException {
        bind(index, null);
    }

    @Override
    public void setBytes(int index, byte @Nullable [] value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setDate(int index, @Nullable Date value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setTime(int index, @Nullable Time value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setTimestamp(int index, @Nullable Timestamp value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setArray(int index, @Nullable Array value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setBlob(int index, @Nullable Blob value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setClob(int index, @Nullable Clob value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setNClob(int index, @Nullable NClob value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setURL(int index, @Nullable URL value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setDate(int index, @Nullable Date value, @Nullable Calendar calendar) throws SQLException {
        bind(
                index,
                value == null || calendar == null
                        ? ParameterObjects.of(value)
                        : ParameterObjects.inCalendar(value, calendar));
    }

    @Override
    public void setTime(int index, @Nullable Time value, @Nullable Calendar calendar) throws SQLException {
        bind(
                index,
                value == null || calendar == null
                        ? ParameterObjects.of(value)
                        : ParameterObjects.inCalendar(value, calendar));
    }

    @Override
    public void setTimestamp(int index, @Nullable Timestamp value, @Nullable Calendar calendar) throws SQLException {
        bind(
                index,
                value == null || calendar == null
                        ? ParameterObjects.of(value)
                        : ParameterObjects.inCalendar(value, calendar));
    }

    @Override
    public void setObject(int index, @Nullable Object value) throws SQLException {
        bind(index, ParameterObjects.of(value));
    }

    @Override
    public void setObject(int index, @Nullable Object value, int sqlType) throws SQLException {
        bind(
                index,
                ParameterObjects.as(
                        value, sqlType, connection.session().settings().timeZone()));
    }

    @Override
    public void setObject(int index, @Nullable Object value, int sqlType, int scaleOrLength) throws SQLException {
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
    public void setObject(int index, @Nullable Object value, SQLType type) throws SQLException {
        setObject(index, value, type.getVendorTypeNumber());
    }

    @Override
    public void setObject(int index, @Nullable Object value, SQLType type, int scaleOrLength) throws SQLException {
        setObject(index, value, type.getVendorTypeNumber(), scaleOrLength);
    }

    @Override
    public void setBinaryStream(int index, @Nullable InputStream stream) throws SQLException {
        bind(index, stream == null ? null : Streams.bytes(stream, Streams.TO_THE_END));
    }

    @Override
    public void setBinaryStream(int index, @Nullable InputStream stream, int length) throws SQLException {
        bind(index, stream == null ? null : Streams.bytes(stream, length));
    }

    @Override
    public void setBinaryStream(int index, @Nullable InputStream stream, long length) throws SQLException {
        bind(index, stream == null ? null : Streams.bytes(stream, length));
    }

    @Override
    public void setBlob(int index, @Nullable InputStream stream) throws SQLException {
        bind(index, stream == null ? null : Streams.bytes(stream, Streams.TO_THE_END));
    }

    @Override
    public void setBlob(int index, @Nullable InputStream stream, long length) throws SQLException {
        bind(index, stream == null ? null : Streams.bytes(stream, length));
    }

    @Override
    public void setAsciiStream(int index, @Nullable InputStream stream) throws SQLException {
        bind(index, stream == null ? null : Streams.ascii(stream, Streams.TO_THE_END));
    }

    @Override
    public void setAsciiStream(int index, @Nullable InputStream stream, int length) throws SQLException {
        bind(index, stream == null ? null : Streams.ascii(stream, length));
    }

    @Override
    public void setAsciiStream(int index, @Nullable InputStream stream, long length) throws SQLException {
        bind(index, stream == null ? null : Streams.ascii(stream, length));
    }

    @Override
    public void setCharacterStream(int index, @Nullable Reader stream) throws SQLException {
        bind(index, stream == null ? null : Streams.text(stream, Streams.TO_THE_END));
    }

    @Override
    public void setCharacterStream(int index, @Nullable Reader stream, int length) throws SQLException {
        bind(index, stream == null ? null : Streams.text(stream, length));
    }

    @Override
    public void setCharacterStream(int index, @Nullable Reader stream, long length) throws SQLException {
        bind(index, stream == null ? null : Streams.text(stream, length));
    }

    @Override
    public void setNCharacterStream(int index, @Nullable Reader stream) throws SQLException {
        bind(index, stream == null ? null : Streams.text(stream, Streams.TO_THE_END));
    }

    @Override
    public void setNCharacterStream(int index, @Nullable Reader stream, long length) throws SQLException {
        bind(index, stream == null ? null : Streams.text(stream, length));
    }

    @Override
    public void setClob(int index, @Nullable Reader stream) throws SQLException {
        bind(index, stream == null ? null : Streams.text(stream, Streams.TO_THE_END));
    }

    @Override
    public void setClob(int index, @Nullable Reader stream, long length) throws SQLException {
        bind(index, stream == null ? null : Streams.text(stream, length));
    }

    @Override
    public void setNClob(int index, @Nullable Reader stream) throws SQLException {
        bind(index, stream == null ? null : Streams.text(stream, Streams.TO_THE_END));
    }

    @Override
    public void setNClob(int index, @Nullable Reader stream, long length) throws SQLException {
        bind(index, stream == null ? null : Streams.text(stream, length));
    }

    @Override
    public void setRef(int index, Ref value) throws SQLException {
        throw JdbcErrors.unsupported("PreparedStatement.setRef");
    }

    @Override
    public void setRowId(int index, RowId value) throws SQLException {
        throw JdbcErrors.unsupported("PreparedStatement.setRowId");
    }

    @Override
    public void setSQLXML(int index, SQLXML value) throws SQLException {
        throw JdbcErrors.unsupported("PreparedStatement.setSQLXML");
    }

    @Deprecated
    @Override
    public void setUnicodeStream(int index, InputStream stream, int length) throws SQLException {
        throw JdbcErrors.unsupported("PreparedStatement.setUnicodeStream");
    }
}
