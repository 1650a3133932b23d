package dev.sinter.load;

import dev.sinter.SinterException;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The TIMESTAMP of MariaDB and MySQL, an instant that arrives as the time that the connection's zone shows. That zone is
 * often the server's own, which has no name that Java knows, so the server is asked for its offsets. It can answer only
 * after the last row.
 */
final class ServerTimestamps implements DeferredColumn {
    private static final long DAY = 86_400;
    private static final long WEEK = 7 * DAY;

    /** The zone in one week: it changes its offset at most once, and all counts are seconds. */
    private record Week(long before, long change, long after) {}

    private final ResultSet source;
    private final Map<Long, Week> weeks = new HashMap<>();

    ServerTimestamps(ResultSet source) {
        this.source = source;
    }

    @Override
    public DataType stagedType() {
        return AtomicType.TIMESTAMP_NTZ;
    }

    @Override
    public @Nullable Object stage(ResultSet rows, int index) throws SQLException {
        return rows.getObject(index, LocalDateTime.class);
    }

    @Override
    public DataType type() {
        return AtomicType.TIMESTAMP;
    }

    @Override
    public Object finish(Object staged, DataType target) throws SQLException {
        LocalDateTime wall = (LocalDateTime) staged;
        long shown = wall.toEpochSecond(ZoneOffset.UTC);
        Week week = weekOf(Math.floorDiv(shown, WEEK) * WEEK);
        boolean isBefore = shown - week.before() < week.change();
        if (isBefore && shown - week.after() >= week.change()) {
            throw new SinterException(
                    "22008",
                    "The server's time zone shows " + wall + " twice: run SET time_zone = '+00:00' before the query");
        }
        return wall.toInstant(ZoneOffset.UTC).minusSeconds(isBefore ? week.before() : week.after());
    }

    private Week weekOf(long start) throws SQLException {
        Week week = weeks.get(start);
        if (week == null) {
            Statement origin = source.getStatement();
            if (origin == null) {
                throw new SinterException("22008", "The time zone of a result set without a connection is unknown");
            }
            try (Statement statement = origin.getConnection().createStatement()) {
                week = find(statement, Math.max(0, start - DAY), start + WEEK + DAY);
            }
            weeks.put(start, week);
        }
        return week;
    }

    private static Week find(Statement statement, long first, long last) throws SQLException {
        long before = offsetAt(statement, first, 0);
        long after = offsetAt(statement, last, before);
        long early = first;
        long late = last;
        while (before != after && late - early > 1) {
            long middle = (early + late) / 2;
            if (offsetAt(statement, middle, before) == before) {
                early = middle;
            } else {
                late = middle;
            }
        }
        return new Week(before, late, after);
    }

    /** The server knows no offset past the last TIMESTAMP. */
    private static long offsetAt(Statement statement, long second, long pastTheEnd) throws SQLException {
        try (ResultSet shown =
                statement.executeQuery("SELECT TIMESTAMPDIFF(SECOND, '1970-01-01', FROM_UNIXTIME(" + second + "))")) {
            shown.next();
            long offset = shown.getLong(1) - second;
            return shown.wasNull() ? pastTheEnd : offset;
        }
    }
}
