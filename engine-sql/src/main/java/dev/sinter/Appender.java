package dev.sinter;

import dev.sinter.analysis.unresolved.UnresolvedRelation;
import dev.sinter.catalog.CatalogEntry;
import dev.sinter.catalog.TableDefinition;
import dev.sinter.context.Cancellation;
import dev.sinter.load.ColumnWriter;
import dev.sinter.load.ResultSetLoader;
import dev.sinter.load.RowAppender;
import dev.sinter.parser.SqlParser;
import dev.sinter.session.SessionState;
import dev.sinter.table.Table;
import dev.sinter.text.Names;
import java.sql.ResultSet;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Loads many rows into a table. {@link #commit} publishes them all at once; closing without it, or any error, discards
 * them all. Values are given in the order of the columns, and one that its column cannot hold exactly is an error that
 * names its row, counted from 1, and its column. One thread at a time uses an appender, but a table may have several.
 *
 * <pre>{@code
 * try (Appender rows = session.appender("readings")) {
 *     rows.append(1L).append("Oslo").append(3.5).endRow();
 *     rows.appendRow(2L, "Lima", null);
 *     rows.commit();
 * }
 * }</pre>
 */
public final class Appender implements AutoCloseable {
    private final SessionState session;
    private final String name;
    private final Table table;
    private final List<TableDefinition.Constraint> constraints;
    private final int width;
    private @Nullable RowAppender writer;
    private @Nullable SinterException failure;
    private int next;

    Appender(SessionState session, String name) {
        List<String> parts = SqlParser.tableName(name);
        session.analyze(new UnresolvedRelation(parts));
        CatalogEntry entry = session.catalog().get(parts);
        this.session = session;
        this.name = Names.quote(parts);
        Table target = entry.table();
        if (target == null || target.resource() == null) {
            throw new SinterException("42809", "An appender needs a table in memory, and " + this.name + " is none");
        }
        table = target;
        constraints = entry.definition().constraints();
        width = target.schema().size();
        writer = new RowAppender(target, entry.definition(), session, new Cancellation(), Appender::fieldsOf);
    }

    /** Gives the next column NULL. */
    public Appender appendNull() {
        return append((Object) null);
    }

    /** Gives the next column a boolean. */
    public Appender append(boolean value) {
        ColumnWriter column = nextColumn();
        try {
            column.append(value);
        } catch (RuntimeException | Error e) {
            throw refuse(e);
        }
        return this;
    }

    /** Gives the next column a string of one character. */
    public Appender append(char value) {
        return append(String.valueOf(value));
    }

    /** Gives the next column, of any numeric type, an integer. */
    public Appender append(long value) {
        ColumnWriter column = nextColumn();
        try {
            column.append(value);
        } catch (RuntimeException | Error e) {
            throw refuse(e);
        }
        return this;
    }

    /** Gives the next column, of any numeric type, a float. */
    public Appender append(float value) {
        ColumnWriter column = nextColumn();
        try {
            column.append(value);
        } catch (RuntimeException | Error e) {
            throw refuse(e);
        }
        return this;
    }

    /** Gives the next column, of any numeric type, a double. A decimal takes the digits that print it. */
    public Appender append(double value) {
        ColumnWriter column = nextColumn();
        try {
            column.append(value);
        } catch (RuntimeException | Error e) {
            throw refuse(e);
        }
        return this;
    }

    /**
     * Gives the next column a string, a boxed primitive, a {@code BigDecimal}, a {@code java.time} value, a
     * {@code byte[]}, a collection or array, a {@code Map}, a {@link Row} for a struct, or null.
     */
    public Appender append(@Nullable Object value) {
        ColumnWriter column = nextColumn();
        try {
            column.appendObject(value);
        } catch (RuntimeException | Error e) {
            throw refuse(e);
        }
        return this;
    }

    /** Ends a row, after each column has had its value. */
    public Appender endRow() {
        RowAppender rows = open();
        if (next != width) {
            throw fail(wrongWidth(rows, String.valueOf(next)));
        }
        next = 0;
        try {
            rows.endRow();
        } catch (RuntimeException | Error e) {
            throw fail(e);
        }
        return this;
    }

    /** Appends a whole row, with the values that {@link #append(Object)} takes. A bare null is one NULL. */
    public Appender appendRow(@Nullable Object @Nullable ... values) {
        requireEndedRow();
        if (values == null) {
            return appendNull().endRow();
        }
        for (Object value : values) {
            append(value);
        }
        return endRow();
    }

    /** Appends the remaining rows of a result set, column by position, and leaves it open. */
    public Appender appendAll(ResultSet source) {
        RowAppender rows = requireEndedRow();
        try {
            ResultSetLoader.append(source, table.schema(), rows, session);
        } catch (RuntimeException | Error e) {
            throw fail(e);
        }
        return this;
    }

    /**
     * Publishes the rows after those that the table has by now, and ends this appender. If this thread has a
     * transaction open, they become a part of that. It fails with SQLSTATE 40001 if the table has been dropped or replaced.
     *
     * @return the number of rows
     */
    public long commit() {
        RowAppender rows = requireEndedRow();
        try {
            rows.checkCancellation();
            requireTable();
            rows.commit();
        } catch (RuntimeException | Error e) {
            throw fail(e);
        }
        close();
        return rows.rows();
    }

    /** Discards the rows, unless they were committed. */
    @Override
    public void close() {
        if (writer != null) {
            writer.close();
            writer = null;
        }
    }

    private void requireTable() {
        for (CatalogEntry entry : session.catalog().entries()) {
            if (table.equals(entry.table())
                    && constraints.containsAll(entry.definition().constraints())) {
                return;
            }
        }
        throw new SinterException("40001", "The table " + name + " was dropped or replaced, so no rows were appended");
    }

    private RowAppender open() {
        if (writer == null) {
            throw failure == null
                    ? new SinterException("55000", "The appender is committed or closed")
                    : new SinterException(
                            "55000", "The appender discarded its rows after an error: " + failure.reason(), failure);
        }
        return writer;
    }

    private RowAppender requireEndedRow() {
        RowAppender rows = open();
        if (next != 0) {
            throw fail(new SinterException("21S01", "Row " + (rows.rows() + 1) + " was not ended with endRow()"));
        }
        return rows;
    }

    private ColumnWriter nextColumn() {
        RowAppender rows = open();
        if (next == width) {
            throw fail(wrongWidth(rows, "more"));
        }
        return rows.column(next++);
    }

    private SinterException wrongWidth(RowAppender rows, String given) {
        return new SinterException(
                "21S01", "Row " + (rows.rows() + 1) + " of " + name + " needs " + width + " values, but got " + given);
    }

    private SinterException refuse(Throwable cause) {
        return fail(open().locate(SinterException.from(cause), next - 1));
    }

    private SinterException fail(Throwable cause) {
        close();
        failure = SinterException.from(cause);
        return failure;
    }

    private static Object fieldsOf(Object value) {
        if (!(value instanceof Row row)) {
            return value;
        }
        List<@Nullable Object> fields = new ArrayList<>(row.size());
        for (int i = 0; i < row.size(); i++) {
            fields.add(row.get(i));
        }
        return fields;
    }
}
