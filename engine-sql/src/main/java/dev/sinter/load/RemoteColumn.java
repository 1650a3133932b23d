package dev.sinter.load;

import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * How one column of a result set is read. Here are the databases whose values can disagree with their drivers' type codes.
 *
 * @param type that of the objects that {@code reader} appends
 * @param survey what has the last word on the type and the values, if anything does
 */
record RemoteColumn(DataType type, Reader reader, @Nullable DeferredColumn survey) {
    /** Appends the current row's value. */
    interface Reader {
        void copy(ColumnWriter column) throws SQLException;
    }

    /**
     * @param chosen the type that the user wants, if any
     * @param converted the type that the column had before a {@link MariaDbQuery} converted it, if that did
     */
    static RemoteColumn of(
            ResultSet rows, int index, @Nullable DataType chosen, @Nullable DataType converted, RemoteValues values)
            throws SQLException {
        ResultSetMetaData columns = rows.getMetaData();
        String driver = columns.getClass().getName();
        if (driver.contains("org.sqlite.")) {
            return surveyed(rows, index, new SqliteColumn(columns, index, chosen));
        } else if (converted != null) {
            Reader reader = column -> column.appendObject(restored(rows, index, converted));
            return new RemoteColumn(chosen == null ? converted : chosen, reader, null);
        }
        RemoteType source = RemoteType.of(columns, index);
        DataType from = source.type();
        if (driver.contains("org.mariadb.") || driver.contains("com.mysql.")) {
            boolean isInstant = columns.getColumnTypeName(index).equals("TIMESTAMP");
            if (from == AtomicType.BOOLEAN && chosen != AtomicType.STRING) {
                return surveyed(rows, index, new FlagSurvey(columns.isSigned(index)));
            } else if (isInstant && (chosen == null || chosen == AtomicType.TIMESTAMP)) {
                return surveyed(rows, index, new ServerTimestamps(rows));
            } else if (from == AtomicType.TIMESTAMP_NTZ && chosen == AtomicType.STRING) {
                DateTimeFormatter format = datetimeFormat(columns.getScale(index));
                return new RemoteColumn(chosen, column -> column.append(datetimeText(rows, index, format)), null);
            }
        }
        DeferredColumn survey = chosen == null ? source.survey(values) : null;
        if (survey != null) {
            return surveyed(rows, index, survey);
        }
        DataType to = chosen == null ? values.preferred(from) : chosen;
        return new RemoteColumn(to, column -> values.copy(rows, index, from, to, column), null);
    }

    private static RemoteColumn surveyed(ResultSet rows, int index, DeferredColumn survey) {
        return new RemoteColumn(survey.stagedType(), column -> column.appendObject(survey.stage(rows, index)), survey);
    }

    private static @Nullable Object restored(ResultSet rows, int index, DataType original) throws SQLException {
        if (original == AtomicType.FLOAT) {
            float number = (float) rows.getDouble(index);
            return rows.wasNull() ? null : number;
        }
        LocalDateTime utc = rows.getObject(index, LocalDateTime.class);
        return utc == null ? null : utc.toInstant(ZoneOffset.UTC);
    }

    private static DateTimeFormatter datetimeFormat(int scale) {
        String fraction = scale == 0 ? "" : "." + "S".repeat(Math.min(scale, 6));
        return DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss" + fraction, Locale.ROOT);
    }

    /** The driver's text moves a time that the JVM's zone skips, so it serves only for those with a zero month or day. */
    private static @Nullable String datetimeText(ResultSet rows, int index, DateTimeFormatter format)
            throws SQLException {
        try {
            LocalDateTime wall = rows.getObject(index, LocalDateTime.class);
            return wall == null ? rows.getString(index) : format.format(wall);
        } catch (SQLDataException e) {
            return rows.getString(index);
        }
    }
}
