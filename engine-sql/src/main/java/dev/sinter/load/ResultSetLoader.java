package dev.sinter.load;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.plan.TableRelation;
import dev.sinter.result.JavaValues;
import dev.sinter.session.GuardedCursor;
import dev.sinter.session.SessionState;
import dev.sinter.storage.MemoryTable;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Value;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Streams the remaining rows of a result set into a table, and leaves the result set open. If a column needs a
 * {@link DeferredColumn}, the rows go through a table of their own first.
 */
public final class ResultSetLoader {
    private static final String ADVICE = "; the option customSchema can give the column another type, such as STRING";

    private final ResultSet rows;
    private final SessionState session;
    private final Cancellation cancellation;
    private final RemoteValues values;
    private final String advice;
    private final List<RemoteColumn> columns = new ArrayList<>();

    /** The columns as they are read, which for a surveyed one is as it is staged. */
    private final List<Field> fields = new ArrayList<>();

    private ResultSetLoader(
            ResultSet rows, SessionState session, Cancellation cancellation, RemoteValues values, String advice) {
        this.rows = rows;
        this.session = session;
        this.cancellation = cancellation;
        this.values = values;
        this.advice = advice;
    }

    /** Adds the rows to those of a writer, column by position. */
    public static void append(ResultSet rows, Schema schema, RowAppender writer, SessionState session) {
        RemoteValues values = new RemoteValues(session.settings().timeZone(), false, true);
        ResultSetLoader loader = new ResultSetLoader(rows, session, writer.cancellation(), values, "");
        try {
            int width = rows.getMetaData().getColumnCount();
            if (width != schema.size()) {
                throw new SinterException(
                        "21S01", "The table has " + schema.size() + " columns, but the result set " + width);
            }
            for (Field field : schema.fields()) {
                loader.add(field.name(), field, null);
            }
            if (loader.needsStaging()) {
                loader.finish(loader.read(), schema, writer);
            } else {
                loader.copy(writer);
            }
        } catch (SQLException e) {
            throw new Secrets(Map.of()).failure("Cannot read from JDBC", e);
        }
    }

    /**
     * A new table, with the types that the columns map to unless {@code options} chooses others.
     *
     * @param converted as {@link MariaDbQuery#converted}
     */
    static MemoryTable load(
            ResultSet rows,
            Map<Integer, DataType> converted,
            JdbcOptions options,
            SessionState session,
            Cancellation cancellation)
            throws SQLException {
        RemoteValues values = new RemoteValues(session.settings().timeZone(), true, options.prefersTimestampNtz());
        ResultSetLoader loader = new ResultSetLoader(rows, session, cancellation, values, ADVICE);
        List<String> names = namesOf(rows.getMetaData());
        Map<String, Field> chosen = options.customColumns(names);
        for (int i = 0; i < names.size(); i++) {
            loader.add(names.get(i), chosen.get(names.get(i)), converted.get(i));
        }
        MemoryTable staged = loader.read();
        if (!loader.needsStaging()) {
            return staged;
        }
        List<Field> fields = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            DeferredColumn survey = loader.columns.get(i).survey();
            DataType type = survey == null ? staged.schema().field(i).type() : values.preferred(survey.type());
            fields.add(field(names.get(i), type, chosen.get(names.get(i))));
        }
        MemoryTable table = new MemoryTable(new Schema(fields));
        try (RowAppender writer = loader.writerOf(table)) {
            loader.finish(staged, table.schema(), writer);
            writer.commit();
        }
        return table;
    }

    static List<String> namesOf(ResultSetMetaData columns) throws SQLException {
        List<String> names = new ArrayList<>();
        for (int i = 0; i < columns.getColumnCount(); i++) {
            String label = columns.getColumnLabel(i + 1);
            names.add(label == null || label.isEmpty() ? "_c" + i : label);
        }
        return names;
    }

    private static Field field(String name, DataType type, @Nullable Field chosen) {
        return chosen == null
                ? new Field(name, type)
                : new Field(name, chosen.type(), chosen.nullable(), chosen.limit());
    }

    private void add(String name, @Nullable Field chosen, @Nullable DataType converted) throws SQLException {
        RemoteColumn column =
                RemoteColumn.of(rows, columns.size() + 1, chosen == null ? null : chosen.type(), converted, values);
        columns.add(column);
        fields.add(field(name, column.type(), column.survey() == null ? chosen : null));
    }

    private boolean needsStaging() {
        return columns.stream().anyMatch(column -> column.survey() != null);
    }

    private RowAppender writerOf(MemoryTable table) {
        return new RowAppender(table, session, cancellation, UnaryOperator.identity());
    }

    private MemoryTable read() throws SQLException {
        MemoryTable table = new MemoryTable(new Schema(fields));
        try (RowAppender writer = writerOf(table)) {
            copy(writer);
            writer.commit();
        }
        return table;
    }

    private void copy(RowAppender writer) throws SQLException {
        while (rows.next()) {
            // A slow source may take long to fill a batch.
            writer.checkCancellation();
            for (int i = 0; i < columns.size(); i++) {
                try {
                    columns.get(i).reader().copy(writer.column(i));
                } catch (SinterException e) {
                    throw located(e, writer, i);
                } catch (SQLException e) {
                    String hint = e instanceof SQLDataException ? advice : "";
                    throw new SQLException(writer.place(i) + e.getMessage() + hint, e.getSQLState(), e);
                }
            }
            writer.endRow();
        }
    }

    /** Moves the staged rows to a writer, and frees them. */
    private void finish(MemoryTable staged, Schema target, RowAppender writer) throws SQLException {
        Value cell = new Value();
        try (GuardedCursor cursor = session.execute(TableRelation.of("staged", staged), cancellation)) {
            for (ColumnarBatch batch = cursor.next(); batch != null; batch = cursor.next()) {
                for (int row = 0; row < batch.size; row++) {
                    for (int i = 0; i < columns.size(); i++) {
                        try {
                            finish(
                                    i,
                                    batch.columns[i].read(row, cell),
                                    target.field(i).type(),
                                    writer.column(i));
                        } catch (SinterException e) {
                            throw located(e, writer, i);
                        }
                    }
                    writer.endRow();
                }
            }
        } finally {
            staged.truncate();
        }
    }

    private void finish(int column, Value cell, DataType target, ColumnWriter writer) throws SQLException {
        DeferredColumn survey = columns.get(column).survey();
        if (survey == null) {
            writer.appendChecked(cell);
            return;
        }
        Object staged = JavaValues.of(cell, columns.get(column).type());
        writer.appendObject(staged == null ? null : values.fitted(survey.finish(staged, target), target));
    }

    private SinterException located(SinterException failure, RowAppender writer, int column) {
        String reason = failure.reason() + (failure.isDataError() ? advice : "");
        return writer.locate(new SinterException(failure.sqlState(), reason), column);
    }
}
