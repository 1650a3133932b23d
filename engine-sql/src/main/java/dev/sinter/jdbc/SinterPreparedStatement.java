package dev.sinter.jdbc;

import dev.sinter.SinterException;
import dev.sinter.context.Gathering;
import dev.sinter.expression.Literal;
import dev.sinter.parser.ParameterValues;
import dev.sinter.parser.ParsedStatement;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.result.RowCursor;
import dev.sinter.session.ParameterUses;
import java.sql.ParameterMetaData;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A statement that is parsed once. Each run is planned for its values and the tables as they are then, and finds its
 * compiled code in the cache, since values are no part of the generated source.
 */
final class SinterPreparedStatement extends PlainSetters {
    private static final Object UNSET = new Object();

    private final ParsedStatement parsed;
    private final @Nullable Object[] values;
    private final List<@Nullable Object[]> queued = new ArrayList<>();
    private final Gathering batchMemory = new Gathering("the batch", Long.MAX_VALUE);
    private @Nullable InsertBatch gathered;

    SinterPreparedStatement(SinterConnection connection, ParsedStatement parsed) {
        super(connection);
        this.parsed = parsed;
        values = new Object[parsed.parameterCount()];
        Arrays.fill(values, UNSET);
    }

    @Override
    void bind(int index, @Nullable Object value) throws SQLException {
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
            ParameterUses uses = uses();
            gathered = uses.insertsOneRow() ? new InsertBatch(uses, values.length, batchMemory) : null;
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
                    (entry, cancellation) -> update(parsed, arguments(entries.get(entry)), cancellation));
        }
        long[] counts = new long[rows.size()];
        Execution started = begin();
        try {
            connection.checkMayRun(parsed);
            rows.insert(uses(), started.cancellation());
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
        if (parsed.kind() != ParsedStatement.Kind.QUERY && parsed.kind() != ParsedStatement.Kind.INSPECTION) {
            return null;
        }
        try {
            LogicalPlan plan = connection.session().columnsOf(parsed, arguments(values));
            return new SinterResultSetMetaData(RowCursor.schemaOf(plan));
        } catch (SinterException e) {
            boolean namesNothing = List.of("42P01", "42703", "42883").contains(e.sqlState());
            if (namesNothing || !Arrays.asList(values).contains(UNSET)) {
                throw JdbcErrors.from(e);
            }
            return null;
        }
    }

    @Override
    public ParameterMetaData getParameterMetaData() throws SQLException {
        checkOpen();
        return new SinterParameterMetaData(uses(), values.length);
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
        return run(() -> parsed, () -> arguments(values), wanted);
    }

    private ParameterUses uses() throws SQLException {
        try {
            return new ParameterUses(connection.session(), parsed);
        } catch (RuntimeException | StackOverflowError e) {
            throw JdbcErrors.from(e);
        }
    }

    private ParameterValues arguments(@Nullable Object[] given) {
        List<Literal> literals = new ArrayList<>(given.length);
        ParameterUses uses = null;
        for (int i = 0; i < given.length; i++) {
            Object value = given[i];
            if (value != null && (value == UNSET || ArgumentTypes.isAmbiguous(value))) {
                uses = uses == null ? new ParameterUses(connection.session(), parsed) : uses;
                if (value == UNSET) {
                    literals.add(uses.standIn(i));
                    continue;
                }
                value = ArgumentTypes.settled(value, uses.typeOf(i));
            }
            literals.add(ArgumentTypes.literal(value, ArgumentTypes.of(value)));
        }
        return ParameterValues.of(literals);
    }

    private void checkComplete() throws SQLException {
        checkOpen();
        for (int i = 0; i < values.length; i++) {
            if (values[i] == UNSET) {
                throw JdbcErrors.of("07001", "The parameter " + (i + 1) + " of " + values.length + " has no value");
            }
        }
    }
}
