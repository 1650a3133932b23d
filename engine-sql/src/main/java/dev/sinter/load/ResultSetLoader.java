package dev.sinter.load;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Cast;
import dev.sinter.expression.NamedExpression;
import dev.sinter.plan.Project;
import dev.sinter.plan.TableRelation;
import dev.sinter.session.SessionState;
import dev.sinter.storage.MemoryTable;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Streams the remaining rows of a result set into a table, and leaves the result set open. */
public final class ResultSetLoader {
    private static final String ADVICE = "; the option customSchema can give the column another type, such as STRING";

    private final ResultSet rows;
    private final List<String> names = new ArrayList<>();
    private final RemoteType[] sources;
    private final @Nullable DecimalSurvey[] surveys;

    private ResultSetLoader(ResultSet rows) throws SQLException {
        this.rows = rows;
        ResultSetMetaData columns = rows.getMetaData();
        sources = new RemoteType[columns.getColumnCount()];
        surveys = new DecimalSurvey[sources.length];
        for (int i = 0; i < sources.length; i++) {
            String label = columns.getColumnLabel(i + 1);
            names.add(label == null || label.isEmpty() ? "_c" + i : label);
            sources[i] = RemoteType.of(columns, i + 1);
        }
    }

    /** Adds the rows to those of a writer, column by position. */
    public static void append(ResultSet rows, Schema schema, RowWriter writer, ZoneId zone) {
        try {
            ResultSetLoader loader = new ResultSetLoader(rows);
            if (loader.sources.length != schema.size()) {
                throw new SinterException(
                        "21S01",
                        "The table has " + schema.size() + " columns, but the result set " + loader.sources.length);
            }
            loader.copy(schema, writer, new RemoteValues(zone, false), "");
        } catch (SQLException e) {
            throw new Secrets(Map.of()).failure(e);
        }
    }

    /** A new table, with the types that the columns map to unless {@code options} chooses others. */
    static MemoryTable load(ResultSet rows, JdbcOptions options, SessionState session, Cancellation cancellation)
            throws SQLException {
        ResultSetLoader loader = new ResultSetLoader(rows);
        MemoryTable table = new MemoryTable(loader.stagedSchema(options));
        try (RowWriter writer = new RowWriter(table, session, cancellation, UnaryOperator.identity())) {
            loader.copy(
                    table.schema(), writer, new RemoteValues(session.settings().timeZone(), true), ADVICE);
            writer.commit();
        }
        return loader.withDecimals(table, session, cancellation);
    }

    /** Unbounded numbers are kept as text until all have been seen. */
    private Schema stagedSchema(JdbcOptions options) {
        Map<String, Field> chosen = options.customColumns(names);
        List<Field> fields = new ArrayList<>();
        for (int i = 0; i < sources.length; i++) {
            Field custom = chosen.get(names.get(i));
            DataType type = sources[i].type();
            if (custom != null) {
                fields.add(new Field(names.get(i), custom.type(), custom.nullable(), custom.limit()));
                continue;
            } else if (sources[i].unbounded()) {
                surveys[i] = new DecimalSurvey();
                type = RemoteType.withElements(type, AtomicType.STRING);
            } else if (type == AtomicType.TIMESTAMP_NTZ && !options.prefersTimestampNtz()) {
                type = AtomicType.TIMESTAMP;
            }
            fields.add(new Field(names.get(i), type));
        }
        return new Schema(fields);
    }

    private void copy(Schema schema, RowWriter writer, RemoteValues values, String advice) throws SQLException {
        DataType[] targets = schema.types().toArray(new DataType[0]);
        while (rows.next()) {
            // A slow source may take long to fill a batch.
            writer.checkCancellation();
            for (int i = 0; i < targets.length; i++) {
                DataType from = sources[i].type();
                DecimalSurvey survey = surveys[i];
                try {
                    if (survey == null) {
                        values.copy(rows, i + 1, from, targets[i], writer.column(i));
                    } else {
                        writer.column(i).appendObject(survey.note(values.read(rows, i + 1, from, from)));
                    }
                } catch (SinterException e) {
                    String reason = e.reason() + (e.isDataError() ? advice : "");
                    throw writer.locate(new SinterException(e.sqlState(), reason), i);
                } catch (SQLException e) {
                    throw new SQLException(writer.place(i) + e.getMessage(), e.getSQLState(), e);
                }
            }
            writer.endRow();
        }
    }

    private MemoryTable withDecimals(MemoryTable staged, SessionState session, Cancellation cancellation) {
        TableRelation relation = TableRelation.of("staged", staged);
        List<Field> fields = new ArrayList<>(staged.schema().fields());
        List<NamedExpression> items = new ArrayList<>(relation.output());
        for (int i = 0; i < surveys.length; i++) {
            DecimalSurvey survey = surveys[i];
            if (survey != null) {
                DataType type = RemoteType.withElements(sources[i].type(), survey.type());
                fields.set(i, new Field(names.get(i), type));
                items.set(i, new Alias(Cast.to(relation.output().get(i), type), names.get(i)));
            }
        }
        if (fields.equals(staged.schema().fields())) {
            return staged;
        }
        MemoryTable table = new MemoryTable(new Schema(fields));
        try {
            session.load(new Project(items, relation), table, cancellation);
        } finally {
            staged.truncate();
        }
        return table;
    }
}
