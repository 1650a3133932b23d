package dev.sinter.load;

import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A query that gets from MariaDB what its rows would lose on the way. The server sends a FLOAT with six digits, and a
 * TIMESTAMP in the connection's zone, where an hour may occur twice. Changing that zone would change what the query means,
 * so the query goes into another that converts these columns.
 *
 * @param converted by position from 0, the types of the columns that come as a DOUBLE, or as a DATETIME in UTC
 */
record MariaDbQuery(String text, Map<Integer, DataType> converted) {
    private static final Pattern ORDERED = Pattern.compile("(?i)\\border\\s+by\\b");

    /** The query as it is if it has no such column, or cannot stand in FROM, as CALL and SHOW cannot. */
    static MariaDbQuery of(Connection connection, String query, JdbcOptions options) throws SQLException {
        MariaDbQuery plain = new MariaDbQuery(query, Map.of());
        ResultSetMetaData columns = describe(connection, query);
        if (columns == null) {
            return plain;
        }
        List<String> names = ResultSetLoader.namesOf(columns);
        Map<String, Field> chosen = options.customColumns(names);
        Map<Integer, DataType> converted = new HashMap<>();
        StringJoiner items = new StringJoiner(", ");
        StringJoiner aliases = new StringJoiner(", ");
        for (int i = 0; i < names.size(); i++) {
            String item = "c" + i;
            aliases.add(item);
            Field custom = chosen.get(names.get(i));
            String type = columns.getColumnTypeName(i + 1);
            if (type.equals("TIMESTAMP") && (custom == null || custom.type() == AtomicType.TIMESTAMP)) {
                converted.put(i, AtomicType.TIMESTAMP);
                item = "TIMESTAMP '1970-01-01 00:00:00.000000' + INTERVAL NULLIF(UNIX_TIMESTAMP(" + item
                        + "), 0) SECOND";
            } else if (type.startsWith("FLOAT")
                    && (custom == null || custom.type().isNumeric())) {
                converted.put(i, AtomicType.FLOAT);
                item = "CAST(" + item + " AS DOUBLE)";
            }
            items.add(item + " AS `" + names.get(i).replace("`", "``") + "`");
        }
        if (converted.isEmpty()) {
            return plain;
        }
        String inner = "WITH sinter_rows (" + aliases + ") AS (" + query.replaceFirst(";\\s*$", "") + "\n";
        // A subquery keeps its order only with a limit, and a second limit is a syntax error.
        for (String limit : ORDERED.matcher(query).find() ? List.of("LIMIT " + Long.MAX_VALUE, "") : List.of("")) {
            String outer = inner + limit + ") SELECT " + items + " FROM sinter_rows";
            if (describe(connection, outer) != null) {
                return new MariaDbQuery(outer, converted);
            }
        }
        return plain;
    }

    /** Runs nothing. Null for text that the server does not take, whose fault shows when the user's own query runs. */
    private static @Nullable ResultSetMetaData describe(Connection connection, String query) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(query)) {
            return statement.getMetaData();
        } catch (SQLException e) {
            boolean disconnected = String.valueOf(e.getSQLState()).startsWith("08");
            if (disconnected) {
                throw e;
            }
            return null;
        }
    }
}
